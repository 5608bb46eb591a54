package verify

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/mock"
)

// reportOf runs every resource of a mapping against its mock, with a fault in front of that.
func reportOf(t *testing.T, mapping, cli string, fault func(http.Handler) http.Handler) string {
	in, err := generate.Load(mapping, "", &diag.List{})
	if err != nil {
		t.Fatal(err)
	}
	described, err := in.Describe()
	if err != nil {
		t.Fatal(err)
	}
	r := &Runner{Subject: Subject{Provider: Provider{Spec: in.Spec, Model: in.Model, Description: described}, Label: "tfsmith-verify-"}, CLI: cli, Scratch: t.TempDir(),
		Log: t.Logf, onlyTerraform: cli != "",
		NewMock: func() (*mock.Server, string, func(), error) {
			api := mock.New(in.Spec, in.Mapping, in.Model)
			server := httptest.NewServer(fault(api))
			return api, server.URL, server.Close, nil
		}}
	var names []string
	for _, resource := range described.Resources {
		names = append(names, resource.Name)
	}
	report, err := r.Run(t.Context(), names, true)
	if err != nil {
		t.Fatal(err)
	}
	return report.String()
}

// answering gives the requests of some methods a status, and keeps them from the API.
func answering(status int, methods string) func(http.Handler) http.Handler {
	return func(api http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !strings.Contains(methods, r.Method) {
				api.ServeHTTP(w, r)
				return
			}
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(status)
			_, _ = w.Write([]byte(`{"message":"as you say"}`))
		})
	}
}

func TestBothDriversGiveTheSameReport(t *testing.T) {
	cli, err := FindCLI()
	if err != nil && os.Getenv("TF_ACC_TERRAFORM_PATH") == "" {
		t.Skip("NOT RUN: ", err)
	}
	const calls, plain = "../mock/testdata/calls/mapping.yaml", "testdata/provider/mapping.yaml"
	for name, c := range map[string]struct {
		mapping string
		fault   func(http.Handler) http.Handler
		want    string
	}{
		"a sound API":                   {calls, answering(0, ""), "6 of 6 resources"},
		"an API that refuses updates":   {plain, answering(http.StatusBadRequest, "PUT PATCH"), "update failed"},
		"an API that refuses deletes":   {plain, answering(http.StatusBadRequest, "DELETE"), "destroy failed"},
		"an API that drops its updates": {plain, answering(http.StatusOK, "PUT PATCH"), "and the server holds"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			direct, terraform := reportOf(t, c.mapping, "", c.fault), reportOf(t, c.mapping, cli, c.fault)
			if direct != terraform || !strings.Contains(direct, c.want) {
				t.Errorf("want %q in two equal reports:\n%s\n%s", c.want, direct, diff.Diff("drive", []byte(direct), "terraform", []byte(terraform)))
			}
		})
	}
}
