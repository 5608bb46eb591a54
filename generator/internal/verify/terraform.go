package verify

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/drive"
)

// FindCLI takes the program that TF_ACC_TERRAFORM_PATH names, or else terraform or tofu on PATH.
func FindCLI() (string, error) {
	for _, name := range []string{os.Getenv("TF_ACC_TERRAFORM_PATH"), "terraform", "tofu"} {
		if path, err := exec.LookPath(name); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", errors.New("verify needs terraform or tofu on PATH; install one, or name it with TF_ACC_TERRAFORM_PATH")
}

// cli runs commands with Terraform or OpenTofu in a folder, for the provider with a source address.
type cli struct {
	program, folder, source string
	env                     []string
}

var commandLines = map[drive.Mode]string{
	drive.Plan:        "plan",
	drive.Apply:       "apply -auto-approve",
	drive.RefreshOnly: "apply -auto-approve -refresh-only",
	drive.Destroy:     "apply -auto-approve -destroy -refresh=false",
}

// Run gives changes that have only their action. It asks Terraform to stop when the context ends, and waits until it has saved its state.
func (t cli) Run(ctx context.Context, state drive.State, c drive.Command) drive.Outcome {
	// A test server's small database may refuse writes that overlap, which would pass for a fault of the mapping.
	command := exec.CommandContext(ctx, t.program, append(strings.Fields(commandLines[c.Mode]), "-json", "-lock=false")...)
	if !c.Parallel {
		command.Args = append(command.Args, "-parallelism=1")
	}
	for _, address := range c.Replace {
		command.Args = append(command.Args, "-replace="+address)
	}
	var problems bytes.Buffer
	command.Dir, command.Env, command.Stderr = t.folder, t.env, &problems
	isolate(command)
	stateFile := filepath.Join(t.folder, "terraform.tfstate")
	text, err := state.File(t.source)
	err = errors.Join(err, os.WriteFile(stateFile, text, 0o600), os.WriteFile(filepath.Join(t.folder, "main.tf"), []byte(c.Config), 0o600))
	var output []byte
	if err == nil {
		output, err = command.Output()
		text, _ = os.ReadFile(stateFile) // no text is a damaged state
		err = errors.Join(err, state.ReadFile(text))
	}
	outcome := readMessages(output)
	if err != nil && !outcome.Diagnostics.Failed() {
		outcome.Diagnostics = append(outcome.Diagnostics, drive.Diagnostic{Summary: filepath.Base(t.program) + " failed", Detail: cmp.Or(problems.String(), err.Error())})
	}
	return outcome
}

func readMessages(output []byte) drive.Outcome {
	outcome := drive.Outcome{Changes: map[string]drive.Change{}}
	var opened []string
	for line := range bytes.Lines(output) {
		var message struct {
			Type         string
			Diagnostic   struct{ Severity, Summary, Detail, Address string }
			Hook, Change struct {
				Resource struct{ Addr string }
				Action   drive.Action
			}
		}
		_ = json.Unmarshal(line, &message) // any other line has no type
		switch d, change := message.Diagnostic, message.Change; message.Type {
		case "planned_change":
			if slices.Contains([]drive.Action{drive.Create, drive.Update, drive.Replace, drive.Delete}, change.Action) {
				outcome.Changes[change.Resource.Addr] = drive.Change{Action: change.Action}
			}
		case "apply_complete":
			outcome.Read = append(outcome.Read, message.Hook.Resource.Addr)
		case "ephemeral_op_complete", "ephemeral_action_complete": // the latter is OpenTofu's
			opened = append(opened, message.Hook.Resource.Addr)
		case "diagnostic":
			outcome.Diagnostics = append(outcome.Diagnostics, drive.Diagnostic{Warning: d.Severity != "error", Summary: d.Summary, Detail: d.Detail, Address: d.Address})
		}
	}
	if !outcome.Diagnostics.Failed() { // the error of a close may have no address
		outcome.Read = append(outcome.Read, opened...)
	}
	return outcome
}
