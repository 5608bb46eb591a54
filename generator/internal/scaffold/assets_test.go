package scaffold

import (
	"cmp"
	"path"
	"strings"
	"testing"
	"text/template"

	"go.yaml.in/yaml/v4"
)

// goreleaserNames fills the configuration's templates as goreleaser does, for version 1.2.3 on linux_arm64.
func goreleaserNames(config []byte, env map[string]string) []string {
	type named struct {
		Name string `yaml:"name_template"`
	}
	var parsed struct {
		Project  string `yaml:"project_name"`
		Env      []string
		Builds   []struct{ Binary string }
		Archives []named
		Checksum named
		Release  struct {
			Extra []named `yaml:"extra_files"`
		}
	}
	must(0, yaml.Unmarshal(config, &parsed))
	fill := func(text string) string {
		functions := template.FuncMap{"base": path.Base, "envOrDefault": func(name, usual string) string { return cmp.Or(env[name], usual) }}
		var filled strings.Builder
		must(0, must(template.New("").Funcs(functions).Parse(text)).Execute(&filled,
			map[string]any{"ProjectName": parsed.Project, "Env": env, "Version": "1.2.3", "Os": "linux", "Arch": "arm64"}))
		return filled.String()
	}
	for _, line := range parsed.Env {
		name, value, _ := strings.Cut(fill(line), "=")
		env[name] = value
	}
	return []string{fill(parsed.Checksum.Name), fill(parsed.Archives[0].Name) + ".zip", fill(parsed.Release.Extra[0].Name), fill(parsed.Builds[0].Binary)}
}

func TestGoreleaserAndMakeNameAssetsAlike(t *testing.T) {
	const address = "example.test/acme/demo-cloud"
	const dist = `program tfsmith true; program go 'while [ "$1" != -o ]; do shift; done; mkdir -p "${2%/*}"; touch "$2"; basename "$2" > ../binary'
		MAKEFLAGS= make dist VERSION=1.2.3 PLATFORMS=linux_arm64 > ../log; LC_ALL=C ls dist; cat ../binary`
	const setAddress = "sed -i.old 's,^ADDRESS .*,ADDRESS := " + address + ",' Makefile\n"
	want := must(inRepository(t, setAddress+dist))
	if !strings.HasPrefix(want, "terraform-provider-demo-cloud_1.2.3_") {
		t.Fatalf("make dist gives:\n%s", want)
	}

	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	must(0, yaml.Unmarshal(files[".github/workflows/release.yml"], &workflow))
	script := setAddress + "export MAKEFLAGS= GITHUB_ENV=../env; touch ../env\n"
	for _, step := range workflow.Jobs["release"].Steps {
		if strings.Contains(step.Run, "GITHUB_ENV") {
			script += step.Run + "\n"
		}
	}
	name, value, _ := strings.Cut(strings.TrimSpace(must(inRepository(t, script+"cat ../env"))), "=")

	for when, names := range map[string][]string{
		"init has the address":     goreleaserNames(must(Files(Project{Name: "demo", Module: "demo", Address: address}))[".goreleaser.yml"], map[string]string{}),
		"the address is set later": goreleaserNames(files[".goreleaser.yml"], map[string]string{name: value}),
	} {
		if got := strings.Join(names, "\n") + "\n"; got != want {
			t.Errorf("if %s, goreleaser gives\n%sand make dist\n%s", when, got, want)
		}
	}
}
