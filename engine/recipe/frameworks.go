package recipe

const (
	slashComment = "// {{line}}"
	inHandler    = "Put it in the handler that answers, in place of any line that sets the same header. The values are this file's."
	onWindows    = "On Windows the table comes from the registry, where `.js` is often `text/plain`; this overrides it."
)

var express = host{
	server: Express, name: "Express", language: "js", comment: slashComment,
	// res.set would add a charset of its own.
	lines: headerLines{set: `res.setHeader("{{name}}", {{quoted}});`, add: `res.append("{{name}}", {{quoted}});`},
	site: way{text: `app.use((req, res, next) => {
  {{headers}}
  next();
});`, note: "Put it ahead of `express.static` and your routes. helmet sends it already."},
	table: way{text: `setHeaders(res, file) {
  if (file.toLowerCase().endsWith(".{{ext}}")) {
    {{headers}}
  }
},`, note: "Add it to the options of the existing `express.static` that serves the file, or to the `setHeaders` that it has. " +
		"A route that sends the file must set the header itself."},
	uploads: way{text: `function guardUpload(res) {
  const writeHead = res.writeHead;
  // This runs last, so that neither helmet nor a route undoes it.
  res.writeHead = (...args) => {
    // Headers that are passed here would replace the guard's, so they are set first.
    const given = (typeof args.at(-1) === "object" && args.pop()) || {};
    const pairs = Array.isArray(given)
      ? given.flatMap((name, i) => (i % 2 ? [] : [[name, given[i + 1]]]))
      : Object.entries(given);
    for (const [name] of pairs) res.removeHeader(name);
    for (const [name, value] of pairs) res.appendHeader(name, value);
    {{headers}}
    if (/(java|ecma)script/i.test(res.getHeader("Content-Type"))) res.type("text/plain");
    return writeHead.apply(res, args);
  };
}`, note: "Call `guardUpload(res)` in each route that sends an upload, and give `{ setHeaders: guardUpload }` to the `express.static` " +
		"that serves them. Move them out of any folder that another `express.static` serves."},
	route: way{text: "{{headers}}", note: inHandler + " Use `res.sendFile` after it, as `res.download` and `res.attachment` write headers of their own."},
}

var goServer = host{
	server: Go, name: "Go", language: "go", comment: slashComment,
	lines: headerLines{set: `w.Header().Set("{{name}}", {{quoted}})`, add: `w.Header().Add("{{name}}", {{quoted}})`},
	site: way{text: `func noSniff(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		{{headers}}
		next.ServeHTTP(w, r)
	})
}`, note: "Wrap the handler that you give to the server in it."},
	table: way{text: `func init() {
	if err := mime.AddExtensionType(".{{ext}}", "{{type}}"); err != nil {
		panic(err)
	}
}`, note: "Put it in package main, and import `mime`. `http.FileServer` and `http.ServeFile` read this table, unless a handler has set the type. " + onWindows},
	uploads: way{text: `func guardUpload(w http.ResponseWriter, name string) {
	{{headers}}
	kind := cmp.Or(w.Header().Get("Content-Type"), mime.TypeByExtension(path.Ext(name)))
	if regexp.MustCompile("(?i)(java|ecma)script").MatchString(kind) {
		w.Header().Set("Content-Type", "text/plain")
	}
}`, note: "Call it with the file's name in each handler that sends an upload, after your own headers and just before `http.ServeFile`, " +
		"the file server or the first write. Move uploads out of any folder that another `http.FileServer` serves."},
	route: way{text: "{{headers}}", note: inHandler + " A header that is set after the first write is not sent."},
}

const (
	addType      = "import mimetypes\nmimetypes.add_type(\"{{type}}\", \".{{ext}}\")"
	pythonUpload = `def guard_upload(response):
    {{headers}}
    if any(word in response.headers.get("Content-Type", "").lower() for word in ("javascript", "ecmascript")):
        response.headers["Content-Type"] = "text/plain"
    return response`
	pythonSet = `response.headers["{{name}}"] = {{quoted}}`
)

var flask = host{
	server: "flask", name: "Flask", language: "python", comment: hashComment,
	lines: headerLines{set: pythonSet, add: `response.headers.add("{{name}}", {{quoted}})`},
	site: way{text: `@app.after_request
def no_sniff(response):
    {{headers}}
    return response`, note: "Put it below the line that makes `app`."},
	// Flask adds a charset to every text type, even to one that has it.
	table: way{text: "import mimetypes\nmimetypes.add_type(\"{{essence}}\", \".{{ext}}\")",
		note: "Put it at the top of the application. Static files and `send_file` take their type from this table. " + onWindows},
	charset: flaskRoute,
	uploads: way{text: pythonUpload,
		note: "Write `return guard_upload(send_from_directory(...))` in each view that sends an upload, and keep uploads out of `static`. " +
			"An `after_request` that sets a policy, as Flask-Talisman has, must keep this one."},
	route: flaskRoute,
}

var flaskRoute = way{text: "{{headers}}", note: inHandler + " `response` is what `send_file` or `make_response` gave."}

var django = host{
	server: "django", name: "Django", language: "python", comment: hashComment,
	// Django holds one value for each header, and a comma joins two policies.
	lines: headerLines{set: pythonSet, add: `response.headers["{{name}}"] = ", ".join(filter(None, [response.get("{{name}}"), {{quoted}}]))`},
	site: way{text: "SECURE_CONTENT_TYPE_NOSNIFF = True",
		note: "Put it in `settings.py`, with `SecurityMiddleware` first in `MIDDLEWARE`. Static files pass no middleware under `runserver`."},
	table: way{text: addType,
		note: "Put it in `settings.py`. " + onWindows + " WhiteNoise has a table of its own, `WHITENOISE_MIMETYPES`, as has a web server in front."},
	uploads: way{text: pythonUpload,
		note: "Write `return guard_upload(FileResponse(...))` in each view that sends an upload. If a web server or a bucket serves `MEDIA_ROOT`, " +
			"choose that one here."},
	route: way{text: "{{headers}}", note: inHandler + " It needs Django 3.2 or later."},
}

var pythonServer = host{
	server: "python", name: "Python http.server", language: "python", comment: hashComment,
	lines: headerLines{set: `self.send_header("{{name}}", {{quoted}})`},
	site: way{text: `from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
class Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        {{headers}}
        super().end_headers()
ThreadingHTTPServer(("127.0.0.1", 8000), Handler).serve_forever()`,
		note: "Save it as `serve.py`, and run that in place of `python -m http.server`."},
	table: way{text: addType + "\nimport runpy\nrunpy.run_module(\"http.server\", run_name=\"__main__\")",
		note: "Save it as `serve.py`, and run that in place of `python -m http.server`, with the same arguments. " + onWindows},
	uploads: way{note: "`http.server` is not made for files that users sent. Serve them with another server, and choose that one here."},
	packed:  way{note: "Unpack the file, as `http.server` sends no Content-Encoding."},
	route: way{text: "{{headers}}",
		note: "Put it in your handler, ahead of `end_headers`. `python -m http.server` goes by the extension alone, so there rename the file."},
}
