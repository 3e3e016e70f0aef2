# Completion for bash. The command itself says what may come next; failing that, files do.
_pellucid() {
    mapfile -t COMPREPLY < <("$1" complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _pellucid pellucid
