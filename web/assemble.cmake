# Run as a script in the build directory: puts the style and the scripts into the page.
file(READ ${SOURCE}/index.html html)
file(READ ${SOURCE}/style.css style)
file(READ library.js library)
file(READ main.js script)
file(READ worker.js worker)
string(REPLACE "<!-- style -->" "<style>${style}</style>" html "${html}")
string(CONCAT scripts "<script id=\"library\">${library}</script>"
       "<script id=\"worker\" type=\"text/plain\">${worker}</script><script>${script}</script>")
string(REPLACE "<!-- scripts -->" "${scripts}" html "${html}")
file(WRITE ${PAGE} "${html}")
