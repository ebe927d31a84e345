package staticsite

import (
	"cmp"
	"strings"

	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/pick"
)

// BuiltInTypes is the table of a well-kept static host, which also says that text is UTF-8.
func BuiltInTypes() Types {
	types := newTypes(unknownType)
	for extension, mimeType := range filetype.All() {
		types.Types[extension] = mimeType + pick.If(strings.HasPrefix(mimeType, "text/"), "; charset=utf-8", "")
	}
	types.Types[".cjs"] = types.Types[".js"] // a site that holds one means it for a browser
	return types
}

// nginxExtensions are those in the mime.types that nginx ships, from 1.22 to 1.31.
const nginxExtensions = `
3gp 3gpp 7z ai asf asx atom avi avif bin bmp cco crt css deb der dll dmg doc docx ear eot eps exe flv gif hqx htc htm
html ico img iso jad jar jardiff jng jnlp jpeg jpg js json kar kml kmz m3u8 m4a m4v mid midi mml mng mov mp3 mp4 mpeg
mpg msi msm msp odg odp ods odt ogg pdb pdf pem pl pm png ppt pptx prc ps ra rar rpm rss rtf run sea shtml sit svg svgz
swf tcl tif tiff tk ts txt war wasm wbmp webm webp wml wmlc wmv woff woff2 xhtml xls xlsx xml xpi xspf zip`

// NginxTypes is what nginx sends until it is configured: a type for few extensions, and no charset.
func NginxTypes() Types {
	types := newTypes(unknownType)
	for extension := range strings.FieldsSeq(nginxExtensions) {
		types.Types["."+extension] = cmp.Or(filetype.ByExtension("."+extension), unknownType)
	}
	return types
}
