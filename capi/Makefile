# Builds and installs the C library, on systems that use ELF. It needs GNU make; see docs/c.md.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DESTDIR ?=

# A Rust target, or nothing for this machine. Bare metal gets only the archive.
TARGET ?= $(CARGO_BUILD_TARGET)
BARE_METAL ?= $(findstring -none,$(TARGET))

CARGO ?= cargo
CARGOFLAGS ?=
CARGO_TARGET_DIR ?= target
RUSTC ?= rustc

# rustup's linker and objcopy know every target. Without them, binutils for the target must do.
CROSS_COMPILE ?=
rust_tool = $(shell tool="$$($(RUSTC) --print target-libdir 2>/dev/null)/../bin/$1"; [ -x "$$tool" ] && \
    echo "env LD_LIBRARY_PATH=\"$$($(RUSTC) --print sysroot)/lib\" \"$$tool\" $2")
ifeq ($(origin LD),default)
LD := $(if $(CROSS_COMPILE),$(CROSS_COMPILE)ld,$(or $(call rust_tool,rust-lld,-flavor gnu),ld))
endif
ifeq ($(origin OBJCOPY),undefined)
OBJCOPY := $(if $(CROSS_COMPILE),$(CROSS_COMPILE)objcopy,$(or $(call rust_tool,rust-objcopy),objcopy))
endif
ifeq ($(origin AR),default)
AR := $(CROSS_COMPILE)ar
endif
ifeq ($(origin CC),default)
CC := $(if $(CROSS_COMPILE),$(CROSS_COMPILE)gcc,cc)
endif

# What Rust's standard library needs of a C library that keeps these apart.
SYSTEM_LIBS ?= $(if $(BARE_METAL)$(findstring android,$(TARGET)),,-lpthread -ldl)

NAME := skinny_romulus_c
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# As in Cargo, the minor number marks a break before 1.0, and the major number after it.
ABI := $(if $(filter 0.%,$(VERSION)),$(basename $(VERSION)),$(firstword $(subst ., ,$(VERSION))))
PARENTHESIS := (
FUNCTIONS = $(shell sed -n 's/^[A-Za-z].*[ *]\(romulus_[a-z0-9_]*\)$(PARENTHESIS).*/\1/p' include/*.h)

PROFILE := $(if $(BARE_METAL),firmware,release)
BUILT := $(CARGO_TARGET_DIR)$(if $(TARGET),/$(TARGET))
OUT := $(BUILT)/lib

# Paths reach the recipes through the environment and are never targets, so they may hold spaces.
export PREFIX LIBDIR INCLUDEDIR DESTDIR CARGO_TARGET_DIR BUILT OUT

# Usage: $(call need,VARIABLE,WHERE_TO_GET_IT)
need = set -- $($1); command -v "$$1" >/dev/null || \
    { echo "$$1 is missing: install $2, or set $1" >&2; exit 1; }
has_cargo = $(shell set -- $(CARGO); command -v "$$1")
is_built = $(shell [ -f "$(OUT)/lib$(NAME).a" ] && echo yes)

.PHONY: all tools rust archive shared install clean

all: archive $(if $(BARE_METAL),,shared)

tools:
	@case "$(or $(TARGET),$$(uname -s))" in *apple* | *windows* | wasm* | Darwin | *_NT*) \
	    echo "This Makefile is for ELF systems: use cargo, as docs/c.md says" >&2; exit 1;; esac
	@$(call need,CARGO,Rust from https://rustup.rs)
	@$(call need,LD,binutils)
	@$(call need,OBJCOPY,binutils)
	@$(call need,AR,binutils)
	@$(if $(BARE_METAL),,$(call need,CC,a C compiler))

# Only Cargo knows what is out of date, and the steps after it take a moment.
rust: tools
	$(CARGO) $(if $(BARE_METAL),rustc,build) $(if $(TARGET),--target $(TARGET)) --locked \
	    --manifest-path "$$PWD/Cargo.toml" --target-dir "$$CARGO_TARGET_DIR" --profile $(PROFILE) \
	    $(if $(BARE_METAL),--crate-type staticlib) $(CARGOFLAGS)

# Cargo's archive also exports Rust's runtime and copies of functions of libc, libm and libgcc, which
# clash with another Rust library and displace the program's own. So what our functions need becomes
# one object, in which all else is local. Its sections stay apart, for the final --gc-sections.
archive: rust
	mkdir -p "$$OUT"
	@echo 'Linking the functions of the header into one object that exports nothing else'
	@$(LD) -r --gc-sections --force-group-allocation $(FUNCTIONS:%=-u %) \
	    "$$BUILT/$(PROFILE)/lib$(NAME).a" -o "$$OUT/$(NAME).o"
	@$(OBJCOPY) --wildcard --keep-global-symbol='romulus_*' --strip-debug \
	    --remove-section=.llvmbc --remove-section=.llvmcmd "$$OUT/$(NAME).o"
	rm -f "$$OUT/lib$(NAME).a"
	$(AR) rcs "$$OUT/lib$(NAME).a" "$$OUT/$(NAME).o"

shared: archive
	$(CC) -shared -Wl,-soname,lib$(NAME).so.$(ABI) -Wl,--gc-sections,--as-needed,-z,relro,-z,now \
	    $(LDFLAGS) "$$OUT/$(NAME).o" $(SYSTEM_LIBS) -o "$$OUT/lib$(NAME).so.$(VERSION)"
	ln -sf lib$(NAME).so.$(VERSION) "$$OUT/lib$(NAME).so.$(ABI)"
	ln -sf lib$(NAME).so.$(ABI) "$$OUT/lib$(NAME).so"

# After `make`, `sudo make install` must work although root has no Cargo.
install: $(if $(has_cargo),all,$(if $(is_built),,all))
	NAME=$(NAME) VERSION=$(VERSION) ABI=$(ABI) SYSTEM_LIBS='$(SYSTEM_LIBS)' \
	    BARE_METAL=$(BARE_METAL) sh install/install.sh

clean:
	rm -rf "$$OUT"
	$(CARGO) clean --target-dir "$$CARGO_TARGET_DIR" --profile $(PROFILE) $(if $(TARGET),--target $(TARGET))
