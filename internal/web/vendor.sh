# Copies CodeMirror into the page, from the version that package-lock.json names.
# The folder is not called vendor, which a Go module's zip would leave out.
set -eu
from=node_modules/codemirror to=page/third_party/codemirror
cp "$from/LICENSE" "$to/"
cat "$from/lib/codemirror.css" "$from/addon/hint/show-hint.css" > "$to/codemirror.css"
for part in lib/codemirror mode/python/python addon/edit/matchbrackets addon/edit/closebrackets addon/hint/show-hint; do
  cat "$from/$part.js"
done > "$to/codemirror.js"
echo "export default self.CodeMirror;" >> "$to/codemirror.js"
