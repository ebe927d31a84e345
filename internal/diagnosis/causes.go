package diagnosis

// The causes, each with its ID, title, how to tell and what to do. evidence.fill puts in what stands in braces.
var (
	missingFile = &Cause{"missing-file", "The file is not at that address, and the server answers with a fallback page or an error.",
		"Open the address in a tab: you get the site's own page or an error, not the file.",
		"Deploy the file there, or correct the address. Another Content-Type would only hide this fault."}
	wrongLabel = &Cause{"wrong-label", "The file is there, and is sent with the wrong type.",
		"`curl -si` on the address prints the file's own content, under another Content-Type than {wanted}.",
		"Have the server send {wanted}."}
	staleFile = &Cause{"stale-file", "A page from an earlier deployment asks for a file that the latest one removed.",
		"It starts after a deployment, and a hard reload cures it.",
		"Keep the earlier build's files for a while, and send the HTML with `Cache-Control: no-cache`."}
	wrongAddress = &Cause{"wrong-address", "The page asks for the wrong address, and a page answers there.",
		"In the Network panel the address is not the file's, as when a relative one is resolved under the current route. The initiator shows what asked.",
		"Repair that request: its `src`, `href` or import, or the build's base path. Removing `nosniff` would only hide the fault."}
	errorReply = &Cause{"error-reply", "The server, a proxy or a sign-in step answers with a page or an error of its own.",
		"The Network panel or `curl -si` shows a redirect or a status of 400 or above, and the body says why.",
		"Mend that error, or let the request through without signing in."}
	noRoute = &Cause{"no-route", "The request does not reach the API, and the site's fallback page or a 404 page answers.",
		"The response in the Network panel is the site's own HTML.",
		"Correct the address, or the proxy rule that passes it to the API. Check `response.ok` before parsing."}
	neverArrived = &Cause{"never-arrived", "The request is blocked or cut off, or a file that this one imports fails.",
		"The Network panel shows a failed request, or the console has a CORS or policy error just above.",
		"Mend that error. A module from another origin needs `Access-Control-Allow-Origin`."}
	anotherFile = &Cause{"another-file", "The file really is {sent}, and is loaded as {noun}.",
		"The address names that kind of file.",
		"Load it as what it is, or let a bundler handle the import. JSON and CSS modules need `with { type: \"json\" }` or `\"css\"`."}
	unbuilt = &Cause{"unbuilt", "A page loads source code, such as TypeScript or JSX, that was never built.",
		"The page names the source file, or the error is at a tag inside your own code.",
		"Build the project, and serve what the build writes, often a folder named `dist`. No Content-Type makes source code run."}
	sourceToRead = &Cause{"source-to-read", "It is source code that people or tools are meant to read.",
		"No page loads it as a script, and opening it starts a download or a player.",
		"Send `text/plain; charset=utf-8` for that folder, by a rule for headers on your host. Retype the extension itself only if the site has no video."}
	videoSegment = &Cause{"video-segment", "It is a segment of an MPEG video stream.", "An `.m3u8` playlist names it.", "Send it as `video/mp2t`."}
	notInTable   = &Cause{"not-in-table", "The server's table of types lacks {extension} or has it wrong, or a handler sets one type for all files.",
		"Every file of this kind gets {sent}, and the body is the file itself.",
		"Have the server send {wanted} for these files."}
	neverLabelled = &Cause{"never-labelled", "The server has no type for this file, or the handler sets none.",
		"`curl -si` on the address prints no Content-Type line.",
		"Have the server send {wanted}."}
	brokenXML = &Cause{"broken-xml", "It is labelled as XML or SVG, and is empty, has a slip or is something else.",
		"`curl -si` on the address prints such a type, and the message's line and column show the place.",
		"Mend the XML, or send the body's real type."}
	registry = &Cause{"windows-registry", "On Windows, Python, Go and others take types from the registry, where another program may have changed them.",
		"It fails on some Windows machines only. There, `reg query HKCR\\.js /v \"Content Type\"`, with your extension, prints the wrong type.",
		"Set {wanted} in the program before it serves: `mimetypes.add_type` in Python, `mime.AddExtensionType` in Go."}
	storedType = &Cause{"stored-type", "A store such as S3 sends the type that an object got at upload, and a default if it got none. S3's own is `binary/octet-stream`.",
		"The object's metadata shows the same type, and the code that uploads it gives none or a fixed one.",
		"Give {wanted} at upload, or `application/octet-stream` where it is not known. Retype the objects that are stored already."}
	rawHost = &Cause{"raw-host", "The host sends every text file as `text/plain` with `nosniff`, on purpose.",
		"The address is that of a repository's or a paste's raw file.",
		"Serve the file from your own site, from GitHub Pages or from a CDN such as jsDelivr."}
	wasmParameter = &Cause{"wasm-parameter", "The type has a parameter, as in `application/wasm; charset=utf-8`.",
		"The Content-Type has a `;` in it.", "Send exactly `application/wasm`."}
	iisMapping = &Cause{"iis-mapping", "The site has no MIME mapping for {extension}.",
		"The file is on the disk, and files of other kinds in its folder are served.",
		"Add a `mimeMap` for it under `staticContent` in `web.config`, with {wanted}, or `application/octet-stream` if it has none."}
	iisHandler = &Cause{"iis-handler", "It is a program, and IIS has no handler to run it.",
		"The address ends in `.aspx`, `.svc`, `.php` or the like.",
		"Install that feature or handler. A MIME mapping would publish the program's source."}
	pageWithoutType = &Cause{"page-without-type", "It is a page, and the server gives it a default type, as it does where an address has no extension.",
		"The body is HTML, and a tab shows its tags.",
		"Send `text/html; charset=utf-8` for this page. Do not make that the default for files that users upload."}
	meantAsText = &Cause{"meant-as-text", "It is plain text.", "The body is not HTML.", "Nothing needs to change."}
	attachment  = &Cause{"attachment", "`Content-Disposition: attachment` tells the browser to save it, whatever its type.",
		"The response has that header.",
		"Send `inline` or leave the header out, unless the file is HTML or SVG that a user uploaded."}
	noAttachment = &Cause{"no-attachment", "Nothing tells the browser to save it, and it can show this type.",
		"The response has no `Content-Disposition: attachment`. A link's `download` attribute counts only on the same origin.",
		"Send `Content-Disposition: attachment`, and keep the real type."}
	noViewer = &Cause{"no-viewer", "The browser cannot show this format, or is set to save it.",
		"The type is right, and the same file from another site is saved too.",
		"Show it in a page of your own. Text such as CSV or Markdown can be sent as `text/plain; charset=utf-8`."}
	programNotRun = &Cause{"program-not-run", "The server hands out the program's file, and does not run it.",
		"The saved file holds the source code.",
		"Set up the handler that runs it, such as PHP-FPM. Change any secrets that the file holds."}
	commaInName = &Cause{"comma-in-name", "The file name has a comma, and no double quotes around it.",
		"Only names with a comma fail.",
		"Write `filename=\"a, b.pdf\"`. In `filename*=`, write a comma as `%2C`."}
	twoHeaders   = &Cause{"two-headers", "The application and a proxy or framework each add the header.", "`curl -si` prints two such lines.", "Send only one."}
	codingUnsaid = &Cause{"coding-unsaid", "The file is compressed, and no Content-Encoding says so, or it is compressed twice.",
		"`curl -s --compressed` on the address still prints binary bytes.",
		"Send a `.gz` file with `Content-Encoding: gzip` and a `.br` file with `br`, under the type of what is inside, and do not compress it again."}
	codingUntrue = &Cause{"coding-untrue", "Content-Encoding names a compression that the body does not have.",
		"`curl -s` on the address prints readable text. Often a proxy has unpacked the body and passed the header on.",
		"Drop Content-Encoding and Content-Length where the body is unpacked, or pass the bytes on unchanged."}
	resourcePolicy = &Cause{"resource-policy", "Its `Cross-Origin-Resource-Policy` shuts the page out, or the page's `Cross-Origin-Embedder-Policy` asks for one.",
		"The message ends in `NotSameOrigin` or `NotSameSite`. Helmet sets that header by default.",
		"Send `Cross-Origin-Resource-Policy: cross-origin` for the files that other sites may use."}
	framePolicy = &Cause{"frame-policy", "`X-Frame-Options` or `frame-ancestors` forbids the frame.",
		"It fails in a frame, and opens in a tab.", "Name the framing site in the policy's `frame-ancestors`."}
	dataWithoutCORS = &Cause{"data-without-cors", "The page asks for JSON or HTML through `<script>`, `<img>` or `mode: \"no-cors\"`.",
		"The address is that of an API or a page.",
		"Use `fetch` in its usual mode, and have the server send `Access-Control-Allow-Origin`. If the page never reads the answer, the message is harmless."}
	damagedFont = &Cause{"damaged-font", "The font was damaged on its way, most often by being handled as text.",
		"The served file's size or checksum differs from the original's.",
		"Copy it as binary: leave fonts out of a build's filtering, and mark them `binary` in `.gitattributes`."}
	lfsPointer = &Cause{"lfs-pointer", "The file is a Git LFS pointer, not the font.",
		"It has some 130 bytes, and starts with `version https://git-lfs`.", "Fetch LFS files in the build that deploys the site."}
	bundledTwice = &Cause{"bundled-twice", "The bundler wrote a JavaScript module under the font's name, as two of its rules handle the file.",
		"The file starts with `export default` or `module.exports`.", "Keep one rule for fonts. With webpack 5, drop `file-loader` and `url-loader`."}
	noRanges = &Cause{"no-ranges", "The server does not answer a request for a `Range` with that part. Safari then plays nothing, and others may not seek.",
		"`curl -si -r 0-1` on the address gives status 200, not 206.",
		"Answer with 206 and `Content-Range`, also through any proxy or service worker. Another Content-Type will not help with that."}
	codec = &Cause{"codec", "The browser cannot decode the file's format or codec.",
		"It also fails when opened from the disk in that browser.", "Encode it anew: MP4 with H.264 and AAC plays nearly everywhere."}
	requestsLatin1 = &Cause{"requests-latin-1", "The Content-Type names no charset, so Python's requests assumes ISO-8859-1. Unlike a browser, it ignores a `<meta charset>`.",
		"`r.encoding` is `ISO-8859-1`.", "Set `r.encoding` before reading `r.text`, or have the server send a `charset`."}
	noCharset = &Cause{"no-charset", "The Content-Type names no charset, so the reader guesses.",
		"The header has no `charset=`, and only letters beyond ASCII are wrong.",
		"Add the text's real encoding, most often `; charset=utf-8`."}
	wrongCharset = &Cause{"wrong-charset", "The charset that is named is not the one that the bytes are in.",
		"The header's charset, which outranks a `<meta charset>`, differs from the file's encoding.",
		"Name the real encoding, or convert the file to UTF-8 and name that."}
	activeUpload = &Cause{"active-upload", "The upload is SVG or HTML, and is served inline under that type. `nosniff` does not stop its script.",
		"Its address opens in a tab, and the response has neither `attachment` nor a `sandbox` policy.",
		"Send all such uploads with `Content-Disposition: attachment` or `Content-Security-Policy: sandbox`, or from a domain of their own. `<img>` still shows them."}
	uploadersName = &Cause{"uploaders-name", "The served type follows the name or the type that the uploader chose, whatever the check found.",
		"A picture that is uploaded as `a.html`, or declared as `text/html`, comes back as `text/html`.",
		"Take the stored extension and the served type from the check, not from the uploader, and send `nosniff`."}
	sniffedUpload = &Cause{"sniffed-upload", "The upload is served with no type, so browsers sniff it as HTML.",
		"`curl -si` on its address prints no Content-Type line.",
		"Send every upload with a type from your own list, or `application/octet-stream`, and with `nosniff`."}
	nosniffUnset = &Cause{"nosniff-unset", "The server does not set the header.",
		"`curl -sI` on any address of the site prints no such line.",
		"Add it once, to every response of the site, and keep the real types. Check first that scripts and style sheets have their own types, as browsers then refuse others."}
	nosniffLost = &Cause{"nosniff-lost", "The header is set, and some responses go without it.",
		"Only errors, static files or one folder lack it.",
		"Set it in the outermost server. In nginx, add `always`, and repeat it in each block that has an `add_header` of its own."}
	requestLabel = &Cause{"request-label", "The request has no Content-Type, or not the one that the endpoint takes.",
		"Compare the request's header with the API's documentation. `fetch` sends a string as `text/plain`, and `curl -d` as a form.",
		"Send the type and the format that the endpoint takes, often `application/json`, or make the endpoint take this one."}
	lostBoundary = &Cause{"lost-boundary", "The code sets `multipart/form-data` by hand, which loses the boundary.",
		"The request's Content-Type has no `boundary=`.", "Set no Content-Type with `FormData`, and let the client write it."}
	strictClient = &Cause{"strict-client", "The body is right, and the server labels it with another type than the program takes.",
		"`curl -si` on the address prints the expected data.", "Have the server send the data's own type, or tell the program to take this one."}
	usersSystem = &Cause{"users-system", "The user's system has no type for the extension, or an unusual one.",
		"`file.type` is empty or differs between machines, as with `application/vnd.ms-excel` for CSV.",
		"Do not rely on it: go by the extension in the page, and check the bytes on the server."}
	zipInside = &Cause{"zip-inside", "Office files, and EPUB, JAR and APK, are ZIP archives inside. Their parts have no fixed order, and a library looks only at the first few.",
		"`unzip -l` lists the parts in another order than in a file that is recognised.",
		"Give the library the file's name or the whole file, update it, or take `application/zip` together with the expected extension."}
	noSignature = &Cause{"no-signature", "Text formats such as CSV, CSS, JavaScript, JSON and SVG have no fixed first bytes.",
		"The guess changes with the content, or is `text/plain`.", "Take the type of such files from their extension, by a list of your own."}
	sharedSignature = &Cause{"shared-signature", "The library does not know the format, knows it by another name, or the file is not what its name says.",
		"Paste the file's first bytes here, as `xxd FILE | head` prints them.",
		"Update the library, give it the whole file, or add the format to it."}
	oldTable = &Cause{"old-table", "The table of the library or the system lacks the extension, or has an older name for it.",
		"The answer differs between versions or machines.", "Register {wanted} for it when the program starts, or update the table."}
)
