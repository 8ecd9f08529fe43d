#!/usr/bin/env bash
# Checks the example engine's replies to awkward GTP. Usage: scripts/check-gtp.sh ENGINE
set -euo pipefail

# Each line is a command, as printf reads it, and the reply.
script='\xff\xfe|? unknown command
7 na\x01me\r # comment|=7 rowbits
boardsize\tnine|? syntax error
boardsize 22|? unacceptable size
komi nan|? syntax error
play black|? syntax error
play red A1|? syntax error
play b Z9|? illegal move
undo|? cannot undo
fixed_handicap 10|? invalid number of stones
fixed_handicap 2|= Q16 D4
place_free_handicap 2|? board not empty
boardsize 2|=
set_free_handicap A1 A1|? bad vertex list
play b A1|=
play w B2|=
play b A2|=
play w B1|=
play b A1|=
play w A2|=
play b A1|? illegal move
boardsize 3|=
set_free_handicap B1 B2 B3|=
play w A2|=
komi 0.5|=
final_status_list dead|= A2
final_score|= B+5.5'

diff <(cut -d'|' -f2 <<<"$script") <(printf '%b\n' "$(cut -d'|' -f1 <<<"$script")" | "$1" | sed -n 's/ $//; /./p')
echo "$(wc -l <<<"$script") GTP replies are right"
