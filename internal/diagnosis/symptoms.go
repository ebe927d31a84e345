package diagnosis

import (
	"sync"

	"github.com/mimescope/mimescope/engine/model"
)

// Symptom names what goes wrong.
type Symptom string

// The symptoms. The first three are not about what a browser does with a response.
const (
	RequestType    Symptom = "request-type"
	LibraryGuess   Symptom = "library-guess"
	ClientRefused  Symptom = "client-refused"
	NoMapping      Symptom = "no-mapping"
	UploadRuns     Symptom = "upload-runs-script"
	NoNosniff      Symptom = "no-nosniff"
	BadDisposition Symptom = "bad-disposition"
	BadCoding      Symptom = "bad-coding"
	PolicyBlocked  Symptom = "policy-blocked"
	FontRejected   Symptom = "font-rejected"
	ReadBlocked    Symptom = "read-blocked"
	SourceFile     Symptom = "source-file"
	PageForFile    Symptom = "page-for-file"
	Garbled        Symptom = "garbled"
	NotPlayed      Symptom = "not-played"
	NotDownloaded  Symptom = "not-downloaded"
	Downloaded     Symptom = "downloaded"
	SourceShown    Symptom = "source-shown"
	WrongType      Symptom = "wrong-type"
	NoType         Symptom = "no-type"
	LoadFailed     Symptom = "load-failed"
)

var (
	isStale       = all(not(isRoute), either(isHashed, sign(MentionsDeployment)))
	isSentUnknown = sentAs("application/octet-stream", "binary/octet-stream")
	isStored      = sign(MentionsStorage)
	isRefusal     = all(hasFailed, not(isMissing))
	mayBeRight    = all(isBodyUnknown, not(gotMarkup, hasFailed))
	// isDisguised is a picture or a PDF that goes out as a page.
	isDisguised = all(sentAs(htmlType), startsWith("gif8", "\x89png", "\xff\xd8\xff", "riff", "%pdf-"))
	// isInRegistry is a file for which programs on Windows are known to write a wrong type.
	isInRegistry = wants(javaScript, "text/css", svgType)
	// isOftenUntyped is a file that older tables of types lack.
	isOftenUntyped = either(loadedAs(model.ContextWasm), named(".mjs", ".cjs"))
	// isScan is a scanner's alert, which speaks of uploads only to say why it matters.
	isScan       = all(sign(SaysNoNosniff), isTypeless, not(sign(MentionsDisposition)))
	isLabelRight = all(not(isTypeless, isMislabelled), not(wants("")))
)

// sourceTypes are what tables of types have for the extensions of source code.
var sourceTypes = []string{"video/mp2t", "video/vnd.dlna.mpeg-tts", "text/vnd.trolltech.linguist", "application/x-tiled-tsx", "text/jsx", "text/x-scss"}

// symptoms is in order of precedence: the first row that holds is the diagnosis.
var symptoms = sync.OnceValue(func() []symptomRow {
	return []symptomRow{
		{RequestType, either(all(sign(SaysRequestRefused), not(sign(SaysClientRefused))), status(415)),
			"The server refused the Content-Type of the request. That is not about a response, so a browser's sniffing plays no part.",
			[]candidate{{cause: lostBoundary, only: sign(MentionsMultipart), first: sign(MentionsMultipart)}, {cause: requestLabel}}},
		{LibraryGuess, all(isTypeless, sign(MentionsFileType), not(sign(MentionsBytesGuesser))),
			"This is the type that a browser gives a file from the user's disk. It comes from the file's extension and the user's system, not from a response.",
			[]candidate{{cause: usersSystem}}},
		{LibraryGuess, all(isTypeless, sign(MentionsBytesGuesser, MentionsNameGuesser)),
			"This is a library's guess at a file's type. Browsers have rules of their own, and see the guess only if it is sent as the Content-Type.",
			[]candidate{
				{cause: zipInside, only: all(sign(MentionsBytesGuesser), guessed("/zip", "officedocument", "opendocument", "epub", "package-archive", "java-archive"))},
				{cause: registry, only: all(sign(MentionsNameGuesser), sign(MentionsWindows))},
				{cause: oldTable, only: sign(MentionsNameGuesser)},
				{cause: noSignature, only: all(sign(MentionsBytesGuesser), guessed("text/", "json", "xml+", "+xml", "/xml", "/csv", "javascript"))},
				{cause: sharedSignature, only: sign(MentionsBytesGuesser)},
			}},
		{NoMapping, sign(SaysNoMapping), "IIS refuses to serve a file whose extension has no MIME type.", []candidate{{cause: iisMapping}, {cause: iisHandler, only: either(isProgram, named("", ".svc"))}}},
		{NoMapping, all(isReported, status(404), isIIS, not(wants("", htmlType, javaScript, "text/css"))), "IIS answers 404, as it also does for a file whose extension has no MIME type.",
			[]candidate{{cause: iisMapping}, {cause: missingFile}}},
		{UploadRuns, either(isDisguised, all(sign(SaysScriptRan), either(isUsers, sign(MentionsUpload)), not(isScan))),
			"A file that a user chose can open as a page of the site, and run script there.",
			[]candidate{
				{cause: activeUpload, only: not(isDisguised), first: either(sentAs(svgType), wants(svgType))},
				{cause: uploadersName, first: not(isTypeless)},
				{cause: sniffedUpload, only: isTypeless, first: sign(SaysNoType, SaysNoNosniff)},
			}},
		{BadDisposition, sign(SaysTwoDispositions), "Chromium found more than one value for Content-Disposition, and refused the response.",
			[]candidate{{cause: commaInName}, {cause: twoHeaders}}},
		{BadCoding, either(sign(SaysNotDecoded, SaysStillPacked), all(isStartKnown, startsWith("\x1f\x8b"))), "The body's compression and its Content-Encoding do not agree.",
			[]candidate{{cause: codingUnsaid, first: not(sign(SaysNotDecoded))}, {cause: codingUntrue, first: sign(SaysNotDecoded)}}},
		{PolicyBlocked, sign(SaysPolicyBlocked), "A header of the response keeps other sites from using it. Its type plays no part.",
			[]candidate{{cause: resourcePolicy}, {cause: framePolicy, only: not(isLoaded)}}},
		{FontRejected, all(sign(SaysFontRejected), isStartKnown, not(sign(SaysFontDamaged))), "The browser got no font: the body starts with {start}.", fontCauses},
		{FontRejected, sign(SaysFontRejected), "The browser could not read a font. It goes by the bytes, so another Content-Type will not help.", fontCauses},
		{ReadBlocked, sign(SaysReadBlocked), "The browser kept a response of another site from the page, because it does not look like what the element asked for.",
			[]candidate{
				{cause: rawHost, only: all(sign(MentionsRawHost), not(hasFailed)), first: not(isMissing)},
				{cause: missingFile, only: not(hasSucceeded), first: isMissing},
				{cause: errorReply, first: isRefusal},
				{cause: wrongLabel, only: not(isLabelRight, hasFailed), first: all(isMislabelled, not(sentAs(htmlType), isErrorType))},
				{cause: dataWithoutCORS, only: wants("", "application/json", htmlType), first: all(not(hasFailed), either(sentAs("application/json"), all(sentAs(htmlType), isRoute)))},
			}},
		{SourceFile, all(isSource, isReported, not(isMedia, sign(SaysNotPlayed), isLabelRight), either(isLoaded, not(isTypeless, sentAs(plainText, javaScript, "application/javascript", "text/css")))),
			"A {extension} file is most often source code, for which servers have no type, or that of a video.",
			[]candidate{{cause: sourceToRead, only: not(isLoaded)}, {cause: unbuilt}, {cause: videoSegment, only: all(named(".ts", ".mts"), not(isLoaded))}}},
		{SourceFile, all(isReported, loadedAs(model.ContextScript, model.ContextModule, model.ContextStyle), sentAs(sourceTypes...)),
			"Servers send {sent} for source code, such as a `.ts` file, which browsers cannot use.", []candidate{{cause: unbuilt}}},
		{PageForFile, sign(SaysMarkupForJSON), "The page expected JSON, and got HTML.",
			[]candidate{{cause: noRoute}, {cause: errorReply, first: isRefusal}, {cause: missingFile, first: named(".json", ".webmanifest")}}},
		{PageForFile, either(sign(SaysMarkup), all(isStartKnown, gotMarkup)), "The browser got HTML in place of {noun}.", pageCauses},
		{PageForFile, all(isReported, isPageForFile, not(isLoaded)), "It is labelled as a page, where {wanted} is needed.", pageCauses},
		{PageForFile, all(isReported, isPageForFile), "The browser asked for {noun}, and the answer is labelled as a page.", pageCauses},
		{ClientRefused, sign(SaysClientRefused), "A program, not a browser's sniffing, refused the type of a response.",
			[]candidate{{cause: errorReply, first: either(sentAs(htmlType), hasFailed)}, {cause: strictClient, first: not(isTypeless, hasFailed)}}},
		{NoType, sign(SaysNotXML), "Firefox could not read the body as XML. It also tries that where an XMLHttpRequest gets no Content-Type.",
			[]candidate{{cause: neverLabelled, only: isTypeless}, {cause: brokenXML, first: named(".xml", ".svg", ".xhtml", ".rss")}}},
		{NoType, all(sign(SaysNoType), isTypeless, not(sign(SaysTypeRefused, SaysNoNosniff, SaysGarbled))), "The response seems to have no Content-Type, so each browser and proxy decides for itself what it is.",
			[]candidate{{cause: storedType, only: isStored}, {cause: neverLabelled}}},
		{Garbled, either(sign(SaysGarbled), all(sign(MentionsRequests), sign(MentionsLatin1))), "The text is read in another encoding than it was written in.",
			[]candidate{
				{cause: requestsLatin1, only: all(sign(MentionsRequests), lacksCharset)},
				{cause: noCharset, only: lacksCharset},
				{cause: wrongCharset},
			}},
		{NotPlayed, sign(SaysNoPlayer), "Firefox can play neither this type nor the format of the body's first bytes.",
			[]candidate{{cause: missingFile, first: either(hasFailed, isErrorType)}, {cause: codec, first: not(hasFailed, isErrorType)}, {cause: wrongLabel, only: either(isTypeless, isMislabelled)}}},
		{NotPlayed, either(sign(SaysNotPlayed), all(isReported, isMedia, ignoresRange)), "Audio or video does not play.",
			[]candidate{
				{cause: noRanges, only: not(status(206)), first: either(ignoresRange, all(sign(MentionsApple), not(isMislabelled)))},
				{cause: missingFile, only: either(isTypeless, hasFailed, isErrorType), first: not(hasSucceeded)},
				{cause: codec, first: isLabelRight},
				{cause: wrongLabel, only: not(isLabelRight), first: isMislabelled},
			}},
		{NotDownloaded, all(sign(SaysNotDownloaded), not(isAttachment)), "A file is shown, where it should be saved.", []candidate{{cause: noAttachment}}},
		{Downloaded, all(either(sign(SaysDownloaded), all(isTypeless, isAttachment, isReported, not(sign(SaysTypeRefused)))), not(isLoaded)), "A file is saved, where it should be shown.",
			[]candidate{
				{cause: attachment, only: either(isAttachment, func(e evidence) bool { return e.HeadersPartial }), first: either(isAttachment, isLabelRight, all(isTypeless, sign(MentionsDisposition)))},
				{cause: programNotRun, only: either(isProgram, sentAs("application/x-httpd-php")), first: isReported},
				{cause: storedType, only: all(isStored, not(isLabelRight)), first: isStored},
				{cause: wrongLabel, only: not(isLabelRight, isStored), first: isReported},
				{cause: noViewer},
			}},
		{SourceShown, either(all(sign(SaysSourceShown), not(isLoaded, sentAs(htmlType))), all(isReported, isRoute, sentAs(plainText), wants("", htmlType), not(isLoaded, isStored, hasFailed))),
			"Browsers show a page's source if it is sent as `text/plain`.",
			[]candidate{{cause: rawHost, only: sign(MentionsRawHost)}, {cause: pageWithoutType}, {cause: meantAsText, only: not(sign(SaysSourceShown))}}},
		{WrongType, all(isReported, isMislabelled), "It is sent as {sent}, where {wanted} is needed.", typeCauses},
		{WrongType, all(isReported, isStored, isSentGeneric, wants("")), "The object is stored as {sent}, which is a default and may not be the file's own type.", []candidate{{cause: storedType}}},
		{WrongType, all(either(sign(SaysWrongType), all(isReported, isSentUnknown, not(isAttachment, isOpaque))), isSentGeneric, wants("")), "It is sent as {sent}, which servers use when they know no better. Cannot tell whether that is the fault.", typeCauses},
		{NoNosniff, all(sign(SaysNoNosniff), not(headerHas(model.ContentTypeOptions, "nosniff"))), "The responses lack `X-Content-Type-Options: nosniff`.",
			[]candidate{{cause: nosniffUnset}, {cause: nosniffLost}}},
		{WrongType, all(sign(SaysTypeRefused), isTypeless), "The browser refused {noun} for its type. It needs {wanted}.",
			[]candidate{
				{cause: wrongLabel, only: not(hasFailed), first: isOftenUntyped},
				{cause: missingFile, first: not(isOftenUntyped)},
				{cause: wasmParameter, only: loadedAs(model.ContextWasm)},
				{cause: errorReply, first: isRefusal},
			}},
		{LoadFailed, sign(SaysLoadFailed), "The browser could not load {noun}, and does not say why.",
			[]candidate{
				{cause: missingFile},
				{cause: staleFile, first: either(isStale, named(""))},
				{cause: wrongLabel, only: not(isLabelRight, hasFailed)},
				{cause: neverArrived},
			}},
		{WrongType, all(isTypeless, either(isRelabelAsked, sign(SaysWrongType)), not(hasFailed, wants(""))), "It needs {wanted}. The text does not show which type is sent.",
			[]candidate{{cause: storedType, only: isStored}, {cause: wrongLabel}, {cause: missingFile, only: not(isRelabelAsked)}}},
	}
})

var pageCauses = []candidate{
	{cause: wrongAddress, only: isRoute, first: not(hasFailed, isRelabelAsked)},
	{cause: errorReply, only: isRefusal, first: isRefusal},
	{cause: missingFile, only: not(isRefusal)},
	{cause: staleFile, only: all(isStale, not(isRefusal))},
	{cause: wrongLabel, only: mayBeRight, first: isRelabelAsked},
	{cause: wrongAddress, only: not(isRoute, isRefusal)},
	{cause: errorReply, only: not(hasFailed)},
	{cause: unbuilt, only: all(sign(SaysMarkup), isTypeless, not(hasFailed))},
}

var fontCauses = []candidate{
	{cause: missingFile, only: not(sign(SaysFontDamaged), startsWith("vers", "expo", "modu"))},
	{cause: lfsPointer, only: either(startsWith("vers"), all(isBodyUnknown, not(sign(SaysFontDamaged)))), first: startsWith("vers")},
	{cause: bundledTwice, only: startsWith("expo", "modu")},
	{cause: errorReply, only: startsWith("<", "{")},
	{cause: damagedFont, only: not(startsWith("<", "{", "vers", "expo", "modu")), first: isStartKnown},
}

var typeCauses = []candidate{
	{cause: anotherFile, only: isAnotherFile, first: isAnotherFile},
	{cause: rawHost, only: all(sign(MentionsRawHost), sentAs(plainText)), first: isReported},
	{cause: missingFile, only: either(hasFailed, isErrorType), first: not(hasSucceeded)},
	{cause: registry, only: all(isInRegistry, sign(MentionsWindows), not(isStored)), first: isReported},
	{cause: storedType, only: isStored, first: isStored},
	{cause: notInTable, only: not(isStored, isAnotherFile, hasFailed)},
	{cause: unbuilt, only: all(loadedAs(model.ContextModule), named(""), isSentUnknown)},
	{cause: missingFile, only: all(sentAs(plainText), isLoaded, not(hasFailed, hasSucceeded))},
	{cause: registry, only: all(isInRegistry, sentAs(plainText), not(sign(MentionsWindows), isStored, hasFailed))},
	{cause: storedType, only: all(isSentGeneric, not(isStored, hasFailed, sentAs(plainText)))},
}
