package faults

import (
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestWire compares requests, byte for byte, with what their spec describes.
func TestWire(t *testing.T) {
	runTheme(t, "wire", map[string]func(*lab){
		"conditional-properties": conditionalProperties,
		"form-charset":           formCharset,
		"form-encoding":          formEncoding,
		"link-header":            linkHeader,
		"parameter-styles":       parameterStyles,
		"path-with-slashes":      parts(map[string]func(*lab){"by-spec": slashesBySpec, "by-mapping": slashesByMapping}),
		"range-before-code":      rangeBeforeCode,
		"version-3-2":            version32,
		"uploads": parts(map[string]func(*lab){
			"multipart": multipartUpload, "raw": rawUpload, "changed-after-plan": fileChangedAfterPlan, "data-source": uploadByDataSource,
		}),
	})
}

// reply answers the requests that match a pattern with JSON.
func (l *lab) reply(pattern, body string) {
	l.api.On(pattern, func(request, func() answer) answer { return success(decode(body)) })
}

// lastRequest is the last of those that match a pattern.
func (l *lab) lastRequest(pattern string) request {
	l.t.Helper()
	sent := l.api.Requests(pattern)
	if len(sent) == 0 {
		l.t.Fatalf("no request matches %q", pattern)
	}
	return sent[len(sent)-1]
}

func conditionalProperties(l *lab) {
	l.expectSettles(resource("lab_crate.a", `name = "one"`, "size = 3"), resource("lab_crate.b", `name = "two"`, "depends_on = [lab_crate.a]"))
	l.expectHeld("/crates/1", `{"id": "1", "name": "one", "size": 3}`)
	l.expectHeld("/crates/2", `{"id": "2", "name": "two"}`)
}

func formCharset(l *lab) {
	l.reply("/crates", `{"id": "1", "name": "one"}`)
	l.expectSettles(resource("lab_crate.a", `name = "one"`))
	sent := l.lastRequest("POST")
	acctest.Equal(l.t, "the request", sent.Header.Get("Content-Type")+" "+sent.Text, "application/x-www-form-urlencoded; charset=utf-8 name=one")
}

func formEncoding(l *lab) {
	l.reply("/crates", `{"id": "1", "name": "one", "tags": ["a", "b,c"], "site": {"city": "x"}}`)
	l.expectSettles(resource("lab_crate.a", `name = "one"`, `tags = ["a", "b,c"]`, `site = { city = "x" }`))
	acctest.Equal(l.t, "the form", l.lastRequest("POST").Text, "name=one&site=%7B%22city%22%3A%22x%22%7D&tags=a,b%2Cc")
}

func linkHeader(l *lab) {
	links := map[string][]string{
		"/crates":     {`</crates?p=2>; rel="next"`},
		"/crates?p=2": {`</crates>; title="a; rel=next"; rel=prev`, `</other>; rel=next; anchor="/x", </crates?p=3,4>; title="<, \"b\""; REL="last Next"`},
	}
	l.api.On("GET /crates", func(r request, _ func() answer) answer {
		return answer{Status: http.StatusOK, Header: http.Header{"Link": links[r.Target]}, Body: []object{{"id": r.Target}}}
	})
	const ids = `join(" ", data.lab_crate.a.items[*].id)`
	l.expectValue(ids, "/crates /crates?p=2 /crates?p=3,4", dataSource("lab_crate"))
	l.use("none")
	l.expectValue(ids, "/crates", dataSource("lab_crate"))
}

func parameterStyles(l *lab) {
	l.reply("GET", `{"id": "5"}`)
	arguments := []string{`crate_id = "5"`, `ids = ["a", "b/,c"]`, `filter = jsonencode({ hue = "red" })`}
	l.configure(dataSource("lab_crate", arguments...)).Apply() // as it was written before cookies were sent
	l.configure(dataSource("lab_crate", append(arguments, `tenant = "t; admin=1"`)...)).Apply()
	sent := l.lastRequest("GET")
	acctest.Equal(l.t, "the URL", sent.Target, "/crate/x.5/a,b%2F%2Cc?filter%5Bhue%5D=red")
	acctest.Equal(l.t, "the cookies", sent.Header.Get("Cookie"), "tenant=t%3B%20admin%3D1")
}

func slashesBySpec(l *lab) {
	l.reply("GET", `{"id": "7"}`)
	l.configure(dataSource("lab_crate", `name = "crates/7?a#b%2F"`)).Apply()
	acctest.Equal(l.t, "the URL", l.lastRequest("GET").Target, "/v1/crates/7%3Fa%23b%252F")
	before := len(l.api.Requests(""))
	for name, reason := range map[string]string{"crates/..": "no part between slashes", "crates/7/parts": "the form crates/*", "users/7": "the form crates/*"} {
		l.expectError(l.configure(dataSource("lab_crate", "name = "+strconv.Quote(name))).attempt("plan"), reason)
	}
	l.expectRequests("", before)
}

func slashesByMapping(l *lab) {
	l.expectSettles(resource("lab_mount.a", `path = "team/a/kv"`, `kind = "kv"`))
	acctest.Equal(l.t, "the URL", l.lastRequest("POST").Target, "/mounts/team/a/kv")
	l.Reimport("lab_mount.a", "team/a/kv")
	l.Destroy()
	l.expectObjects()
	l.expectError(l.configure(resource("lab_mount.a", `path = "a/../../admin"`)).attemptApply(), "no part between slashes")
	l.expectRequests("POST", 1)
}

func rangeBeforeCode(l *lab) {
	l.api.On("POST", func(_ request, next func() answer) answer {
		return answer{Status: http.StatusCreated, Body: object{"data": next().Body}}
	})
	l.expectSettles(resource("lab_crate.a", `name = "one"`))
	l.Expect("lab_crate.a", "id", "1")
}

func version32(l *lab) {
	l.reply("QUERY|SEARCH", `{"id": "7", "name": "one"}`)
	l.expectValue(`"${data.lab_crate.a.id}${data.lab_found.a.id}"`, "77",
		dataSource("lab_crate", `name = "one"`), dataSource("lab_found", `filter = jsonencode({ hue = "red" })`))
	acctest.Equal(l.t, "the query", l.lastRequest("QUERY").Text, `{"name":"one"}`)
	search := l.lastRequest("SEARCH")
	acctest.Equal(l.t, "the search", search.Target+" "+search.Header.Get("Accept"), "/crate?hue=red application/vnd.crate+json, */*;q=0.8")
	inferred, err := exec.Command(acctest.Build(l.t, "tfsmith"), "infer", filepath.Join(l.folder, "openapi.yaml")).CombinedOutput()
	acctest.Equal(l.t, "the error of infer", err, nil)
	acctest.Contains(l.t, string(inferred), "QUERY /crate", "SEARCH /crate")
}

// formParts gives each part of a multipart request as "NAME|FILENAME|TYPE|CONTENT".
func formParts(r request) (parts []string) {
	_, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // without a boundary there are no parts
	reader := multipart.NewReader(strings.NewReader(r.Text), parameters["boundary"])
	for part, err := reader.NextPart(); err == nil; part, err = reader.NextPart() {
		content, _ := io.ReadAll(part)
		parts = append(parts, strings.Join([]string{part.FormName(), part.FileName(), part.Header.Get("Content-Type"), string(content)}, "|"))
	}
	return parts
}

func multipartUpload(l *lab) {
	held := decode(`{"id": "1", "title": "cat", "image": "/media/1", "tags": ["a", "b"], "site": {"city": "x"}}`)
	l.api.On("/photos", func(r request, _ func() answer) answer {
		if slices.Contains(formParts(r), "title|||dog") {
			held["title"] = "dog"
		}
		return success(held)
	})
	photo := func(title, image string) string {
		return resource("lab_photo.a", `title = "`+title+`"`, image, `tags = ["a", "b"]`, `site = { city = "x" }`)
	}
	l.WriteFile("cat.png", "\x89PNG\xff")
	l.expectSettles(photo("cat", `image_path = "cat.png"`))
	l.expectList("the parts", formParts(l.lastRequest("POST")),
		[]string{`site||application/json|{"city":"x"}`, "tags|||a", "tags|||b", "title|||cat", "image|cat.png|image/png|\x89PNG\xff"})
	l.Expect("lab_photo.a", "image", "/media/1")

	l.WriteFile("cat.png", "other")
	l.ExpectPlan("~ image_sha256", "1 to change")
	l.Converge()
	l.expectList("the parts after a new file", formParts(l.lastRequest("PATCH")), []string{"title|||cat", "image|cat.png|image/png|other"})

	l.expectSettles(photo("cat", `image_content = "other"`))
	l.expectRequests("PATCH", 1)
	l.expectSettles(photo("dog", `image_content = "other"`))
	l.expectList("the parts after a new title", formParts(l.lastRequest("PATCH")), []string{"title|||dog"})
	l.configure(photo("dog", "")).Converge()
	l.expectError(l.configure(photo("dog", `image_path = "missing.png"`)).attempt("plan"), "image_path", "missing.png")
}

func rawUpload(l *lab) {
	l.expectError(l.configure(resource("lab_blob.a")).attempt("plan"), "file_content", "file_path")
	l.expectSettles(resource("lab_blob.a", `file_content = "one"`))
	sent := l.lastRequest("POST")
	acctest.Equal(l.t, "the request", sent.Header.Get("Content-Type")+" "+sent.Text, "application/octet-stream one")
	l.expectSettles(resource("lab_blob.a", `file_content = "two"`))
	acctest.Equal(l.t, "the second body", l.lastRequest("POST").Text, "two")
	l.expectObjects("/blobs/2")
}

func fileChangedAfterPlan(l *lab) {
	path := filepath.Join(l.t.TempDir(), "blob")
	write := func(content string) { acctest.Equal(l.t, "the error", os.WriteFile(path, []byte(content), 0o600), nil) }
	// A file that is missing at the plan may be there at the apply.
	l.configure(resource("lab_blob.a", "file_path = "+strconv.Quote(path))).Run("plan", "-out=saved")
	write("one")
	l.Run("apply", "saved")
	write("two")
	l.Run("plan", "-out=saved")
	write("three")
	if output, err := l.Try("apply", "saved"); err == nil {
		l.t.Errorf("a file that the plan did not show is applied:\n%s", output)
	}
	acctest.Equal(l.t, "the last body", l.lastRequest("POST").Text, "one")
}

func uploadByDataSource(l *lab) {
	l.reply("POST /sc", `{"size": 3}`)
	l.WriteFile("sample", "abc")
	l.configure(dataSource("lab_scan", "depth = 2", `tags = ["a", "b/c"]`, `near = jsonencode({ floor = 1 })`, `file_path = "sample"`)).Apply()
	sent := l.lastRequest("POST")
	acctest.Equal(l.t, "the request", sent.Target+" "+sent.Text, "/sc%C3%A4ns/.2/;tags=a;tags=b%2Fc?near%5Bfloor%5D=1 abc")
}
