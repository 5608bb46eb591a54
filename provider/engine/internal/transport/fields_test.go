package transport

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func refusalOf(status int, body string, secrets ...string) *APIError {
	var concealer Concealer
	concealer.Add(secrets...)
	e := newAPIError(httptest.NewRequest(http.MethodPost, "/a", nil), &http.Response{StatusCode: status}, []byte(body))
	e.conceal(&concealer)
	return e
}

func TestMessagesByField(t *testing.T) {
	for body, want := range map[string]string{
		`{"name":["is taken","is long"],"site":{"slug":["is bad"]},"non_field_errors":["clash"]}`: ":|name: is taken|name: is long|clash|site.slug: is bad",
		`{"title":["is required"]}`:                                            ":|title: is required",
		`{"tags":[{},{"name":["is bad"]}]}`:                                    ":|tags[1].name: is bad",
		`{"message":"Invalid","errors":{"name":["is taken"],"size":"is big"}}`: ": Invalid|name: is taken|size: is big",
		`{"message":{"name":["is taken"]}}`:                                    ":|name: is taken",
		`{"message":"Failed","errors":[{"resource":"Issue","field":"title","code":"missing"},"and more"]}`:  ": Failed: and more|title: missing",
		`{"errors":[{"source":{"pointer":"/data/name"},"title":"Invalid","detail":"is short"}]}`:            ":|data.name: is short",
		`{"detail":[{"loc":["body","disks",0,"size"],"msg":"is required","input":"unshown"}]}`:              ":|disks.0.size: is required",
		`{"path":"/a","message":"Bad","errors":[{"path":["a","b"],"message":"is bad"}]}`:                    ": Bad|a.b: is bad",
		`{"title":"Invalid","invalid-params":[{"name":"age","reason":"is negative"}]}`:                      ": Invalid|age: is negative",
		`{"error":{"message":"Bad","details":[{"fieldViolations":[{"field":"a.b","description":"low"}]}]}}`: ": Bad|a.b: low",
		`{"message":"Bad","details":{"name":"web","causes":[{"field":"spec.a","message":"low"}]}}`:          ": Bad|spec.a: low",
		`{"error":{"param":"size","message":"is low"}}`:                                                     ":|size: is low",
		`{"errors":{"key":["\"hunter22\" is weak"]}}`:                                                       `:|key: "***" is weak`,
		`{"errors":["one","two"]}`:                     ": one: two",
		`{"error":{"code":"bad","message":"No"}}`:      ": No [bad]",
		`{"message":"No","allowed":["a"],"path":"/a"}`: ": No",
		`{"code":"odd","allowed":["a"]}`:               `: {"allowed":["a"],"code":"odd"}`,
		`{"why":"unknown"}`:                            `: {"why":"unknown"}`,
	} {
		want = "POST /a answered 422 Unprocessable Entity" + strings.ReplaceAll(want, "|", "\n  - ")
		if got := refusalOf(http.StatusUnprocessableEntity, body, "hunter22").Error(); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", body, got, want)
		}
	}
}

func TestManyComplaintsAreCountedAndNotCut(t *testing.T) {
	var entries []string
	for i := range 100 {
		entries = append(entries, fmt.Sprintf(`{"field":"f%d","message":"is a value that will not do"}`, i))
	}
	got := refusalOf(http.StatusBadRequest, `{"errors":[`+strings.Join(entries, ",")+`]}`).Error()
	if !strings.HasSuffix(got, "f29: is a value that will not do\n  - and 70 more") {
		t.Error(got)
	}
}

// A mapping's absence and repeat look for their text in Message.
func TestMessageStaysWhole(t *testing.T) {
	const body = `{"name":["is locked"]}`
	if got := refusalOf(http.StatusBadRequest, body).Message; got != body {
		t.Error(got)
	}
}
