package scaffold

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

const checkout = "../../../"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var files = must(Files(Project{Name: "demo", Module: "demo", Address: "example.test/demo/demo", Generator: "v1.2.3"}))

func TestEveryReleaseHasTheSamePlatforms(t *testing.T) {
	var goreleaser struct {
		Builds []struct{ Goos, Goarch []string }
	}
	must(0, yaml.Unmarshal(files[".goreleaser.yml"], &goreleaser))
	var want []string
	for _, build := range goreleaser.Builds {
		for _, system := range build.Goos {
			for _, processor := range build.Goarch {
				want = append(want, system+"_"+processor)
			}
		}
	}
	for name, script := range map[string][]byte{"release.sh": files[".scripts/release.sh"], "archives.sh": must(os.ReadFile(checkout + ".scripts/archives.sh"))} {
		got := strings.Fields(string(regexp.MustCompile(`\$\{PLATFORMS:-(.+)\}`).FindSubmatch(script)[1]))
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s builds %s, and goreleaser %s", name, got, want)
		}
	}
}

func TestMakeOnWindows(t *testing.T) {
	folder := t.TempDir()
	must(Write(folder, files))
	const mirror = "'C:/Users/Kim Lee/AppData/Roaming/terraform.d/plugins'"
	for _, test := range []struct{ folder, target, want string }{
		{folder, "build", "bin/terraform-provider-demo.exe"}, {folder, "install", mirror}, {checkout, "install", mirror},
	} {
		command := exec.Command("make", "--dry-run", "-C", test.folder, test.target)
		command.Env = append(os.Environ(), "MAKEFLAGS=", "OS=Windows_NT", "GOOS=windows", `APPDATA=C:\Users\Kim Lee\AppData\Roaming`)
		if got := string(must(command.Output())); !strings.Contains(got, test.want) {
			t.Errorf("%s is not in:\n%s", test.want, got)
		}
	}
}

func TestNoticeHasTheLicence(t *testing.T) {
	if !strings.HasSuffix(string(files["NOTICE"]), string(must(os.ReadFile(checkout+"LICENSE")))) {
		t.Error("templates/project/NOTICE.tmpl does not end with LICENSE")
	}
}

func TestWorkflows(t *testing.T) {
	const install = "bash .scripts/install-tfsmith.sh"
	for name, wanted := range map[string][]string{"ci": {"go stable", "tfsmith generate --check", "make test", install},
		"release": {"go stable"}, "update": {"go stable", install, "bash .scripts/propose-update.sh"}} {
		var workflow struct {
			Jobs map[string]struct {
				Steps []struct {
					Run  string
					With map[string]string
				}
			}
		}
		must(0, yaml.Unmarshal(files[".github/workflows/"+name+".yml"], &workflow))
		var steps []string
		for _, step := range workflow.Jobs[name].Steps {
			steps = append(steps, step.Run, "go "+step.With["go-version"])
		}
		for _, want := range wanted {
			if !slices.Contains(steps, want) {
				t.Errorf("the workflow %s lacks %q", name, want)
			}
		}
	}
}

// inRepository runs a script in a new repository. It can put programs into ../bin.
func inRepository(t *testing.T, script string) (string, error) {
	folder := t.TempDir()
	must(Write(filepath.Join(folder, "repository"), files))
	command := exec.Command("bash", "-ec", `mkdir ../bin; PATH=$PWD/../bin:$PATH; program() { printf '#!/bin/sh\n%s\n' "$2" > "../bin/$1"; chmod +x "../bin/$1"; }`+"\n"+script)
	command.Dir, command.Env = filepath.Join(folder, "repository"), append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestCIInstallsTheRecordedGenerator(t *testing.T) {
	for setUp, want := range map[string]string{
		"mkdir -p tools/tfsmith":               "go install -C tools/tfsmith -ldflags -X main.version=v1.2.3 ./cmd/tfsmith\n",
		"":                                     "/cmd/tfsmith@v1.2.3\n",
		"echo dev > .tfsmith-version":          "dev is not published",
		"echo v1.0.0+dirty > .tfsmith-version": "is not published",
	} {
		got, err := inRepository(t, setUp+"\nprogram go 'echo go \"$@\"'; bash .scripts/install-tfsmith.sh")
		if !strings.Contains(got, want) || (err != nil) != strings.Contains(want, "published") {
			t.Errorf("after %q, it says %s (%v)", setUp, got, err)
		}
	}
}

func TestTheScheduledUpdateOpensOnePullRequest(t *testing.T) {
	got, err := inRepository(t, `
		commit() { git add --all; git -c user.name=test -c user.email=test@example.test commit --quiet --message Next; }
		propose() { echo "== $1"; rm -rf ../run; git clone --quiet ../origin ../run; (cd ../run; bash .scripts/propose-update.sh >../log 2>&1) || tail -1 ../log; cat ../said; : > ../said; }
		mkdir spec; echo 1 > spec/openapi.yaml; : > ../said
		git init --quiet; commit; git clone --quiet --bare . ../origin
		program gh 'if [ "$2" = list ]; then ls ../opened 2>/dev/null | wc -l | tr -d " "; else touch ../opened; echo "$@" >> ../said; fi'
		program tfsmith 'echo No changes'; propose same
		program tfsmith 'echo 2 > spec/openapi.yaml; echo Safe changes:; echo rendering >&2; echo a: warning: b >&2'; propose safe
		program tfsmith 'echo 3 > spec/openapi.yaml; echo Breaking changes:'; propose breaking
		git -C ../origin show tfsmith/update:spec/openapi.yaml
		program tfsmith 'echo 4 > spec/openapi.yaml; echo It failed; exit 1'; propose failing
		(cd ../run; git switch --quiet --force tfsmith/update; echo ours > note; commit; git push --quiet)
		program tfsmith 'echo 5 > spec/openapi.yaml'; propose edited`)
	const want = `== same
== safe
pr create --head tfsmith/update --title Update from the API's spec --body ~~~~
Safe changes:
a: warning: b
~~~~
== breaking
pr edit tfsmith/update --title Update from the API's spec, with breaking changes --body ~~~~
Breaking changes:
~~~~
3
== failing
It failed
== edited
The branch tfsmith/update has commits by hand. Merge or delete it, and run this again.
`
	if got != want || err != nil {
		t.Errorf("got %v:\n%s", err, got)
	}
}
