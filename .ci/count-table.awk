# The table of .ci/count. Reads the published figures, then a line for each bracket:
# backend member operation size bytes "bracket" instructions ...

function total_cycles(report,    line, field) {
    while ((getline line <report) > 0)
        if (split(line, field, ":") == 2 && field[1] == "Total Cycles") return field[2] + 0
    return 0
}

# For the long input; 0 if nothing was modelled.
function cycles_per_byte(work,    slope) {
    if (cycles[work, "long"]) return cycles[work, "long"] / bytes["long"]
    slope = (cycles[work, "far"] - cycles[work, "near"]) / (bytes["far"] - bytes["near"])
    return (cycles[work, "far"] + slope * (bytes["long"] - bytes["far"])) / bytes["long"]
}

function print_row(member, operation, size, instructions,    theirs, modelled) {
    theirs = operation == "decrypt" ? 0 : their_instructions[member, size]
    modelled = size == "long" ? cycles_per_byte(member operation) : 0
    printf "%s %-7s %-6s %12d", member, operation, size, instructions
    if (theirs) printf " %10d %+6.1f%%", theirs, 100 * (instructions / theirs - 1)
    if (modelled) printf " %" (theirs ? 15 : 34) ".1f", modelled
    if (modelled && theirs)
        printf " %10.1f %7.2fx", their_cycles[member, size], their_cycles[member, size] / modelled
    print ""
    if (!instructions) faults = faults member " " operation " " size ": not counted\n"
    if (theirs && size == "long" && instructions > theirs)
        faults = faults member ": more instructions than the published code\n"
}

NR == FNR {
    if ($1 == arch) { their_instructions[$2, $3] = $4; their_cycles[$2, $3] = $5 }
    next
}

{
    backend = $1
    bytes[$4] = $5
    cycles[$2 $3, $4] = total_cycles(out "/" FNR ".s.model")
    if ($4 == "long" || $4 == "short") rows[++row_count] = $0
}

END {
    printf "\n%s, backend %s\n", arch, backend
    printf "%29s %10s %7s", "instructions", "published", "change"
    if (cycles_per_byte("Nencrypt")) printf " %15s %10s %8s", "A72 cycles/byte", "published", "speed-up"
    print ""
    for (i = 1; i <= row_count; i++) {
        $0 = rows[i]
        print_row($2, $3, $4, $7)
    }
    fflush()
    printf "%s", faults >"/dev/stderr"
    exit faults != ""
}
