#!/bin/sh
# Has lintian judge the .deb. Unpacks it and the source archive outside the tree, and uses each,
# manuals included.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
dist=$(cd "$here/../build/dist" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
gives() { [ "$2" = "$1" ] || { echo "expected '$1', but got '$2'" && exit 1; }; }

lintian --fail-on error,warning "$dist"/dungeon_*.deb
dpkg-deb -x "$dist"/dungeon_*.deb deb
gives 7 "$(deb/usr/bin/dungeon '[[-2,-3,3],[-5,-10,1],[10,30,-5]]')"
share=deb/usr/share
"$here/links.sh" $share/doc/dungeon
gives "" "$(man --warnings -l $share/man/man1/dungeon.1.gz 2>&1 >page)"
for command in solve table show explain gen check tests; do
    options=$(deb/usr/bin/dungeon $command --help | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' | sort)
    for option in $options; do
        grep -q -e "$option" page
    done
    gives "$options" "$(bash -c ". $share/bash-completion/completions/dungeon
        COMP_WORDS=(dungeon $command --) COMP_CWORD=2; _dungeon; printf '%s\n' \"\${COMPREPLY[@]}\"" | sort)"
    gives "$options" "$(fish -c "source $share/fish/vendor_completions.d/dungeon.fish
        complete -C 'dungeon $command --'" | cut -f1 | sort)"
    gives "$options" "$(zsh -c "_arguments() { print -l -- \"\$@\" }; words=(dungeon $command --) CURRENT=3
        source $share/zsh/vendor-completions/_dungeon" | sed -n 's/^\(--[a-z-]*\).*/\1/p' | sort)"
done

tar -xzf "$dist"/dungeon-*.tar.gz
gives "7 RRDD" "$(make -C dungeon-*/ run --no-print-directory | tail -n 2 | xargs)"
echo "packages: good"
