package e2e

import (
	"fmt"
	"os"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func TestLibrariesTraceOnlyOnRequest(t *testing.T) {
	t.Parallel()
	const name = "terraform-provider-cloudru"
	written := func(env ...string) string {
		// The CLI's log has only what the CLI keeps, so a script catches all that the provider writes.
		script := repo{t: t, dir: t.TempDir()}
		script.write(name, fmt.Sprintf("#!/bin/sh\nexec %q 2>>stderr.log\n", acctest.Build(t, name)))
		must(0, os.Chmod(script.path(name), 0o700))
		w := acctest.WithBinary(t, script.path(name), "").Configure()
		w.Env = append(append(w.Env, "TF_LOG=", "TF_LOG_PROVIDER=", "TF_LOG_SDK=", "TF_LOG_SDK_FRAMEWORK="), env...)
		w.Run("providers", "schema", "-json")
		return w.ReadFile("stderr.log")
	}
	const ofProtocol, ofFramework = "sdk.proto", "sdk.framework"
	acctest.Lacks(t, written(), ofProtocol, ofFramework)
	for _, level := range []string{"TF_LOG=TRACE", "TF_LOG_PROVIDER=TRACE"} {
		log := written(level)
		acctest.Contains(t, log, ofProtocol)
		acctest.Lacks(t, log, ofFramework)
		acctest.Contains(t, written(level, "CLOUDRU_LOG_VALUES=1"), ofProtocol, ofFramework)
	}
}
