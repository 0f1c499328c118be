#!/bin/sh
# The runner of transcripts passes what is right, and fails each thing that can be wrong. This is no
# transcript, since a runner that passed everything would pass that too.
# shellcheck disable=SC2016 # the dollars and backquotes are the transcripts'
set -eu
runner=$(cd "$(dirname "$0")" && pwd)/transcript.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset SANITIZED
mode=''

# page STATUS WORDS LINE...: on a file of these lines, the runner ends so and says these words.
page() {
    expected=$1 words=$2 status=0
    shift 2
    printf '%s\n' "$@" >t.md
    "$runner" ${mode:+"$mode"} . t.md >said 2>&1 || status=$?
    [ "$status" = "$expected" ] && grep -qF -e "$words" said && return
    echo "expected status $expected and \"$words\", but got $status:"
    cat t.md said
    exit 1
}
passes() { page 0 ', 0 failed' '```console' "$@" '```'; }
fails() {
    words=$1
    shift
    page 1 "$words" '```console' "$@" '```'
}

passes '$ echo 7' 7
fails 't.md:2: $ echo 7' '$ echo 7' 8
fails 'stdout differs' '$ echo 7' 07
fails 'stdout differs' '$ echo 7'
fails 'stdout differs' '$ echo 7' 7 ''
fails 'stdout differs' '$ true' 7
fails '1 passed, 1 failed' '$ false' '$ true'

passes '$ echo "7 "; printf 8' '7 [eol]' '8[no eol]'
fails 'stdout differs' '$ echo "7 "' 7
fails 'stdout differs' '$ printf 7' 7

passes '$ seq 5' ... 1 ... 4 5 ...
passes '$ seq 2; seq 3' ... 1 2 3
fails 'stdout differs' '$ seq 5' ... 4
fails 'stdout differs' '$ seq 5' ... 2 4 ...
fails 'stdout differs' '$ seq 5' ... 4 ... 2 ...

passes '$ exit 3' '[exit 3]'
fails 'the exit status is 3' '$ exit 3'
fails 'the exit status is 3' '$ exit 3' '[exit 2]'
fails 'the exit status is 0' '$ true' '[exit 2]'

passes '$ echo one two >&2' '[stderr] two\n' '[stderr] one'
fails 'stderr is not empty' '$ echo >&2'
fails 'stderr lacks: three' '$ echo one two >&2' '[stderr] one' '[stderr] three'
fails 'stderr lacks: one' '$ echo one two >&2' '[stderr] one\n'
fails 'stderr lacks: o.e' '$ echo one >&2' '[stderr] o.e'
fails 'stderr lacks: one' '$ echo one' one '[stderr] one'
fails 'stdout differs' '$ echo one >&2' one '[stderr] one'
passes '$ echo one two' '[stdout] two'
fails 'stdout lacks: three' '$ echo one two' '[stdout] three'
fails 'stdout differs' '$ echo one two' one '[stdout] two'

passes '$ cat >kept <<END' '> a' '>' '> END' '$ cat kept; ls -A; echo "> b"' a '' kept '> b'
passes '$ cat' '$ echo "still read"' 'still read'
page 0 '1 passed' '```sh' 'seven() { echo 7; }' '```' '```console' '$ seven' 7 '```'

page 1 'there is no command' 'Only words.'
page 1 'a block is' '```consle' '```' '```console' '$ true' '```'
page 1 'outside a console block' '    $ false' '```console' '$ true' '```'
fails 'output without a command' 7 '$ true'

page 1 '1 failed' '```console needs sh stdio.h no-sanitizer' '$ false' '```'
page 77 'skipped: the checks that need no-such' '```console needs sh no-such' '$ false' '```'
page 77 'skipped: the checks that need no-such.h' '```console needs no-such.h' '$ false' '```'
page 1 '1 failed' '```console needs no-such' '$ true' '```' '```console' '$ false' '```'
(export SANITIZED=1 && page 77 '0 passed' '```console needs no-sanitizer' '$ false' '```')

mode=--manual
passes '$ echo "one " >&2; ls -d examples; exit 2' one examples
fails 'stdout differs' '$ echo one >&2'
page 0 '1 passed' '```sh' 'exit' '```' '```c' '$ false' '```' '```console' '$ echo 7' 7 '```'
