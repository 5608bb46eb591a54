package faults

import (
	"encoding/base64"
	"net/http"
	"strings"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func envBeatsBlock(l *lab) {
	const username, password = `username = "tester"`, `password = "tester-pass"`
	basic := "Basic " + base64.StdEncoding.EncodeToString([]byte("tester:tester-pass"))
	want := map[string]string{"default": basic, "aliased": basic, "empty token": basic, "no credentials": "Bearer other-account"}
	l.Env = append(l.Env, "LAB_TOKEN=other-account")
	l.Header = l.providerBlock(username, password)
	l.configure(
		resource("lab_pad.a", `name = "default"`),
		l.providerBlock(`alias = "b"`, username, password), resource("lab_pad.b", `provider = lab.b`, `name = "aliased"`),
		l.providerBlock(`alias = "c"`, username, password, `token = ""`), resource("lab_pad.c", `provider = lab.c`, `name = "empty token"`),
		l.providerBlock(`alias = "d"`), resource("lab_pad.d", `provider = lab.d`, `name = "no credentials"`),
	).Apply()

	got := map[string]string{}
	for _, r := range l.api.Requests("POST") {
		got[r.Body["name"].(string)] = r.Header.Get("Authorization")
	}
	acctest.Equal(l.t, "each block's authorization", got, want)
}

func tokenNewlineLeak(l *lab) {
	l.api.On("", func(r request, _ func() answer) answer {
		return failure(http.StatusUnauthorized, "bad token "+strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
	})
	l.Header = l.providerBlock(`token = "made-up-token-123\n"`)
	output := l.configure(resource("lab_pad.a", `name = "n"`)).attemptApply()
	acctest.Lacks(l.t, output, "made-up-token-123")
	l.expectError(output, "bad token ***")
}
