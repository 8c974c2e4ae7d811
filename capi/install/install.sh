# Copies what the Makefile has built, and describes it to pkg-config and CMake. The Makefile runs
# this in capi/, with its variables in the environment.
set -eu
umask 022

for directory in "$PREFIX/" "$LIBDIR" "$INCLUDEDIR"; do
    case $directory in
    /*) ;;
    *) echo "PREFIX, LIBDIR and INCLUDEDIR must be absolute, which '$directory' is not" >&2 && exit 1 ;;
    esac
done

lib=$DESTDIR$LIBDIR
cmake=$lib/cmake/$NAME
mkdir -p "$DESTDIR$INCLUDEDIR" "$lib/pkgconfig" "$cmake"
install -m 644 include/skinny_romulus.h "$DESTDIR$INCLUDEDIR"
install -m 644 "$OUT/lib$NAME.a" "$lib"
if [ -z "$BARE_METAL" ]; then
    install -m 755 "$OUT/lib$NAME.so.$VERSION" "$lib"
    ln -sf "lib$NAME.so.$VERSION" "$lib/lib$NAME.so.$ABI"
    ln -sf "lib$NAME.so.$ABI" "$lib/lib$NAME.so"
fi

# pkg-config splits its flags as a shell does.
escaped() {
    printf '%s\n' "$1" | sed 's/[\\ "#'\'']/\\&/g'
}

# Usage: under_prefix DIRECTORY
# A path in terms of the prefix follows `pkg-config --define-prefix`.
under_prefix() {
    case $1 in
    "$PREFIX"/*) printf '${prefix}%s\n' "$(escaped "${1#"$PREFIX"}")" ;;
    *) escaped "$1" ;;
    esac
}

cat >"$lib/pkgconfig/$NAME.pc" <<END
prefix=$(escaped "$PREFIX")
libdir=$(under_prefix "$LIBDIR")
includedir=$(under_prefix "$INCLUDEDIR")

Name: $NAME
Description: Romulus authenticated encryption and hashing
Version: $VERSION
Cflags: -I\${includedir}
Libs: -L\${libdir} -l$NAME
Libs.private: $SYSTEM_LIBS
END

cat - install/config.cmake >"$cmake/$NAME-config.cmake" <<END
file(RELATIVE_PATH _romulus_include [=[$LIBDIR]=] [=[$INCLUDEDIR]=])
set(_romulus_system_libs $SYSTEM_LIBS)
set(_romulus_version $VERSION)
set(_romulus_abi $ABI)

END

cat - install/config-version.cmake >"$cmake/$NAME-config-version.cmake" <<END
set(PACKAGE_VERSION $VERSION)
set(_romulus_abi $ABI)

END
echo "Installed lib$NAME $VERSION in $lib"
