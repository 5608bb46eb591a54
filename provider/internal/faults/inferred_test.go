package faults

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// mappingsIn names the mappings of a case, also those that are to be inferred.
func mappingsIn(folder string) []string {
	mappings, _ := filepath.Glob(filepath.Join(folder, "mapping*.yaml")) // the patterns are valid
	if slices.Contains(mappings, filepath.Join(folder, "mapping.yaml")) {
		return mappings
	}
	specs, _ := filepath.Glob(filepath.Join(folder, "openapi*.yaml"))
	for _, spec := range specs {
		mappings = append(mappings, filepath.Join(folder, "mapping"+strings.TrimPrefix(filepath.Base(spec), "openapi")))
	}
	slices.Sort(mappings)
	return slices.Compact(mappings)
}

// placeMapping copies a mapping, or infers one that does not exist.
func placeMapping(tfsmith, mapping, spec, to string) error {
	if _, err := os.Stat(mapping); err == nil {
		return copyFile(mapping, to)
	}
	var stderr bytes.Buffer
	command := exec.Command(tfsmith, "infer", spec, "--name", "lab")
	command.Stderr = &stderr
	text, err := command.Output()
	if err != nil {
		return fmt.Errorf("inferring: %w\n%s", err, &stderr)
	}
	return writeFile(to, text)
}
