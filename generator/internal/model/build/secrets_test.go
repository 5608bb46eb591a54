package build_test

import (
	"slices"
	"testing"

	"github.com/tfsmith/tfsmith/generator/internal/diag"
	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/model"
)

func sensitivePaths(attributes []*model.Attribute) (paths []string) {
	for _, a := range attributes {
		if a.Sensitive {
			paths = append(paths, a.Path())
		}
		paths = append(paths, sensitivePaths(a.Members())...)
	}
	slices.Sort(paths)
	return paths
}

func TestSecretsAreSensitiveAndNothingElse(t *testing.T) {
	var found diag.List
	in, err := generate.Load("testdata/secrets/mapping.yaml", "", &found)
	if err != nil {
		t.Fatal(err)
	}
	want := map[string][]string{
		"store": {"admin_token", "backend", "credentials.blob", "credentials.cloud.key", "credentials.database.url", "login.text", "marked",
			"password", "pem", "phrase", "tls.key", "uri",
			"variables.value"},
		"secret": {"inhalt", "value"}, "secret_version": {"inhalt", "value"},
		"api_key": {"key"}, "usage": {"key"}, "suspend": {"key"},
	}
	for _, block := range in.Model.Blocks() {
		if got := sensitivePaths(block.Attributes); !slices.Equal(got, want[block.Name]) {
			t.Errorf("%s hides %q, want %q", block.Name, got, want[block.Name])
		}
	}
	if identity := in.Model.Resource("api_key").Identity; len(identity) != 1 || identity[0].Name != "key" {
		t.Errorf("the identity of api_key is %v, want its secret key", identity)
	}
}
