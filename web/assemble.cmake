# Run as a script in the build directory: puts the style and the scripts into the page.
file(READ ${SOURCE}/index.html html)
file(READ ${SOURCE}/style.css style)
file(READ library.js library)
file(READ page.js script)
string(REPLACE "<!-- style -->" "<style>${style}</style>" html "${html}")
string(REPLACE "<!-- scripts -->" "<script>${library}</script><script>${script}</script>" html "${html}")
file(WRITE ${PAGE} "${html}")
