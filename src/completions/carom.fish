# fish completion for carom(1). It learns the options from --help, where the command - means playing.
set -g __carom_commands list show check run draw record watch

function __carom_command_is
    set -l command -
    for word in (commandline -opc)[2..-1]
        if test $command = -; and contains -- $word $__carom_commands
            set command $word
        end
    end
    contains -- $command $argv
end

complete -c carom -n '__carom_command_is -' -a "$__carom_commands"
complete -c carom -n 'not __carom_command_is list watch' -a '(carom list | string replace -r " +" \t)'
complete -c carom -n '__carom_command_is list' -f

for command in - $__carom_commands
    # A long option has its help on the next line.
    for line in (string replace -a \n'    ' ' ' (carom $command --help | string collect))
        set -l parts (string match -r -- '^  --(\S+) (\S*) +(.*)' $line); or continue
        set -l offer -c carom -n "__carom_command_is $command" -l $parts[2] -d $parts[4]
        switch $parts[3]
            case ''
                complete $offer
            case FILE DIR
                complete $offer -r
            case '*|*'
                complete $offer -x -a (string replace -a '|' ' ' $parts[3])
            case '*'
                complete $offer -x
        end
    end
end
