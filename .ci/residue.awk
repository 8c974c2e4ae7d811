# The verdict of .ci/residue. Reads the limits, then a line for each workload:
# backend family name/operation/size key-bytes other-bytes stack-bytes

NR == FNR {
    if (!/^#/ && NF && (arch "/" build) ~ "^" $1) {
        key_allowed[$2 " " $3] = $4
        other_allowed[$2 " " $3] = $5
    }
    next
}

$3 ~ /^key-left/ { noticed += ($4 >= 16); next }
$3 ~ /^state-left/ { noticed += ($5 >= 16); next }

{
    split($3, name, "/")
    group = $2 " " name[2]
    if (!(group in key)) { groups[++count] = group; key[group] = other[group] = 0 }
    if ($4 > key[group]) key[group] = $4
    if ($5 > other[group]) other[group] = $5
}

END {
    for (i = 1; i <= count; i++) {
        group = groups[i]
        over = key[group] > key_allowed[group] + 0 || other[group] > other_allowed[group] + 0
        if (key[group] || other[group])
            printf "%-20s %-16s %4d %5d%s\n", arch "/" build, group, key[group], other[group],
                over ? "  MORE THAN LISTED" : ""
        failed = failed || over
    }
    if (noticed != 2) print arch ": a control was not noticed"
    exit failed || noticed != 2 || !count
}
