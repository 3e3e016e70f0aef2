# Completion for fish. The command itself says what may come next, beside the files.
complete -c pellucid -a '(pellucid complete -- (commandline -opc)[2..] (commandline -ct) 2>/dev/null)'
