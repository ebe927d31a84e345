package model

// sampleIE is a small registry in the manner of Windows, and no copy of a real one. Words stand in for the
// long numbers that real CLSIDs are.
var sampleIE = IESettings{
	ContentTypes: []IEAssociation{
		{"text/html", ".htm", "htmlfile", "{html-viewer}"},
		{"text/plain", ".txt", "txtfile", ""},
		{"text/xml", ".xml", "xmlfile", "{xml-viewer}"},
		{"image/gif", ".gif", "giffile", "{image-viewer}"},
		{"image/jpeg", ".jpg", "jpegfile", "{image-viewer}"},
		{"image/pjpeg", ".jpg", "jpegfile", "{image-viewer}"},
		{"image/png", ".png", "pngfile", "{image-viewer}"},
		{"image/x-png", ".png", "pngfile", "{image-viewer}"},
		{"application/pdf", ".pdf", "AcroExch.Document", "{pdf-reader}"},
		{"application/msword", ".doc", "Word.Document.8", "{word}"},
		{"application/x-zip-compressed", ".zip", "CompressedFolder", ""},
		{"application/x-msdownload", ".exe", "", ""},
	},
	Extensions: []IEAssociation{
		{"text/html", ".htm", "htmlfile", "{html-viewer}"},
		{"text/html", ".html", "htmlfile", "{html-viewer}"},
		{"text/plain", ".txt", "txtfile", ""},
		{"text/xml", ".xml", "xmlfile", "{xml-viewer}"},
		{"image/gif", ".gif", "giffile", "{image-viewer}"},
		{"image/jpeg", ".jpg", "jpegfile", "{image-viewer}"},
		{"image/png", ".png", "pngfile", "{image-viewer}"},
		{"application/pdf", ".pdf", "AcroExch.Document", "{pdf-reader}"},
		{"application/msword", ".doc", "Word.Document.8", "{word}"},
		{"application/msword", ".rtf", "Word.RTF.8", "{word}"},
		{"application/x-zip-compressed", ".zip", "CompressedFolder", ""},
		{"application/x-msdownload", ".exe", "exefile", ""},
		{"application/hta", ".hta", "htafile", ""},
	},
	Handlers: []IEHandler{
		{ProgID: "AcroExch.Document", Answer: IELoads},
		{ProgID: "Word.Document.8", Answer: IELoads},
	},
}
