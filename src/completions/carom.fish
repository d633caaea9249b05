# fish completion for carom(1)
function __carom_command_is
    set -l command play
    for word in (commandline -opc)[2..-1]
        if test $command = play; and contains -- $word list show check run draw record watch
            set command $word
        end
    end
    contains -- $command $argv
end

complete -c carom -n '__carom_command_is play' -a 'list show check run draw record watch'
complete -c carom -n 'not __carom_command_is list watch' -a '(carom list | string replace -r " +" \t)'
complete -c carom -n '__carom_command_is list' -f
complete -c carom -n '__carom_command_is play watch' -l paused -d 'Start paused'
complete -c carom -n '__carom_command_is play draw record watch' -l glyphs -x -a 'auto ascii blocks braille solid fine' -d 'What to draw with'
complete -c carom -n '__carom_command_is play watch' -l color -x -a 'auto always never' -d 'Whether to use colour'
complete -c carom -n '__carom_command_is play record watch' -l fps -x -d 'Frames a second, at most'
complete -c carom -n '__carom_command_is play watch' -l bandwidth -x -d 'Kbit/s to send, at most'
complete -c carom -n '__carom_command_is play watch' -l mouse -d 'Build, move and throw by mouse'
complete -c carom -n '__carom_command_is play watch' -l kiosk -d 'Touch no file, and never suspend'
complete -c carom -n '__carom_command_is play watch' -l history -x -d 'Memory for stepping back'
complete -c carom -n '__carom_command_is play' -l share -r -d 'Keep it up to date for those who watch'
complete -c carom -n '__carom_command_is run record' -l until -x -d 'The time to stop at'
complete -c carom -n '__carom_command_is run' -l every -x -d 'Print rows this often'
complete -c carom -n '__carom_command_is run' -l table -x -a 'states totals impacts residuals' -d 'The table to print'
complete -c carom -n '__carom_command_is run' -l measure -x -d 'A column of your own'
complete -c carom -n '__carom_command_is run' -l digits -x -d 'Round to so many digits'
complete -c carom -n '__carom_command_is show run draw record' -l when -x -d 'End there'
complete -c carom -n '__carom_command_is show draw' -l at -x -d 'The time to look at'
complete -c carom -n '__carom_command_is draw record' -l size -x -d 'The screen size'
complete -c carom -n '__carom_command_is draw record' -l output -r -d 'The figure or animation to write'
complete -c carom -n '__carom_command_is show run draw record' -l max-impacts -x -d 'Give up after so many'
complete -c carom -n '__carom_command_is play show check run draw record' -l set -x -d 'Add a line, or replace a setting or let'
complete -c carom -n '__carom_command_is show run draw' -l solve -x -d 'Find this parameter value'
complete -c carom -n '__carom_command_is show run draw' -l goal -x -d 'What to solve for'
complete -c carom -n '__carom_command_is run' -l sweep -x -d 'A row for each of many values'
complete -c carom -n '__carom_command_is run' -l points -x -d 'How many values to sweep'
complete -c carom -n '__carom_command_is play run' -l decimal-comma -d 'Write 1,5;2 for 1.5,2'
complete -c carom -n '__carom_command_is play show draw' -l step -x -d 'The end of this step'
complete -c carom -n '__carom_command_is draw' -l panel -x -d 'This panel alone'
complete -c carom -n '__carom_command_is play' -l play -d 'Play at once, even if there are steps'
complete -c carom -n '__carom_command_is play watch' -l answers -r -d 'The folder for the class answers'
complete -c carom -n '__carom_command_is play' -l shared-account -d 'Count every answer from one account'
complete -c carom -n '__carom_command_is play' -l clicker -d 'Take the keys of a presentation remote'
complete -c carom -n '__carom_command_is play show check run draw record' -l data -r -d 'The table of measurements'
complete -c carom -n '__carom_command_is show run draw' -l fit -x -d 'Fit this parameter to the measurements'
complete -c carom -l help -d 'Print this help'
complete -c carom -l version -d 'Print the version'
