package scaffold

import (
	"os"
	"os/exec"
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

var files = must(Files(Project{Name: "demo", Module: "demo", Address: "example.test/demo/demo"}))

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
	for name, wanted := range map[string][]string{"ci": {"go stable", "tfsmith generate --check", "make test"}, "release": {"go stable"}} {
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

func TestCIBuildsALocalGenerator(t *testing.T) {
	script := regexp.MustCompile(`(?s)if \[ -d .*?\bfi\n`).Find(files[".github/workflows/ci.yml"])
	for folder, want := range map[string]string{"tools/tfsmith": "install -C tools/tfsmith ./cmd/tfsmith\n", "other": "/cmd/tfsmith@v1.2.3\n"} {
		step := exec.Command("sh", "-c", `TFSMITH_VERSION=v1.2.3; go() { echo "$@"; }; mkdir -p `+folder+"\n"+string(script))
		step.Dir = t.TempDir()
		if got := string(must(step.Output())); !strings.HasSuffix(got, want) {
			t.Errorf("with the folder %s, it runs go %s", folder, got)
		}
	}
}
