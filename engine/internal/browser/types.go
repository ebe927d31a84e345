package browser

// Chromium and Firefox have the lists in this file in common. Each profile adds what only it has.

// The types of newer Office files.
const (
	openXML         = "application/vnd.openxmlformats-officedocument."
	OpenXMLDocument = openXML + "wordprocessingml.document"
	OpenXMLSheet    = openXML + "spreadsheetml.sheet"
	OpenXMLSlides   = openXML + "presentationml.presentation"
)

// IsOffice reports whether a type is that of a Word, Excel or PowerPoint file.
func IsOffice(essence string) bool {
	switch essence {
	case "application/msword", "application/vnd.msword", "application/vnd.ms-word", "application/vnd.ms-word.document.12",
		"application/vnd.ms-word.document.macroenabled.12", OpenXMLDocument,
		"application/msexcel", "application/vnd.ms-excel", "application/vnd.ms-excel.sheet.macroenabled.12", OpenXMLSheet,
		"application/mspowerpoint", "application/vnd.ms-powerpoint", "application/vnd.ms-powerpoint.presentation.macroenabled.12",
		OpenXMLSlides:
		return true
	}
	return false
}

// IsNeverEmbedded reports whether opaque response blocking stops a type unseen.
func IsNeverEmbedded(essence string) bool {
	switch essence {
	case "application/gzip", "application/x-gzip", "application/zip", "application/pdf", "text/csv", "text/event-stream",
		"application/x-protobuf", "application/x-protobuffer", "multipart/byteranges", "multipart/signed",
		"application/msword-template", openXML + "wordprocessingml.template", openXML + "spreadsheetml.template",
		openXML + "presentationml.template", "application/vnd.ces-quickpoint", "application/vnd.ces-quicksheet",
		"application/vnd.ces-quickword", "application/vnd.presentation-openxml", "application/vnd.presentation-openxmlm",
		"application/vnd.spreadsheet-openxml", "application/vnd.wordprocessing-openxml":
		return true
	}
	return IsOffice(essence)
}

// IsTextForOthers reports whether a type is text that is meant for another program, such as a spreadsheet or a calendar.
func IsTextForOthers(essence string) bool {
	switch essence {
	case "text/calendar", "text/vcalendar", "text/x-calendar", "text/x-vcalendar",
		"text/directory", "text/ldif", "text/vcard", "text/x-ms-contact", "text/x-vcard", "text/x-vcf",
		"text/comma-separated-values", "text/csv", "text/tab-separated-values", "text/tsv", "text/x-csv",
		"text/ofx", "text/qif", "text/x-qif", "text/x-ms-iqy", "text/x-ms-odc", "text/x-ms-rqy",
		"text/rtf", "text/vnd.sun.j2me.app-descriptor":
		return true
	}
	return false
}
