#compdef pellucid
# Completion for zsh. The command itself says what may come next; failing that, files do.
local -a choices=(${(f)"$("$words[1]" complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
compadd -a choices || _files
