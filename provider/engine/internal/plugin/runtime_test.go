package plugin

import (
	"runtime"
	"testing"
	"time"
)

func TestHeavyWorkGetsEveryProcessor(t *testing.T) {
	t.Setenv("GOMAXPROCS", "")
	runtime.SetDefaultGOMAXPROCS()
	all := runtime.GOMAXPROCS(0)
	tuneRuntime()
	time.Sleep(250 * time.Millisecond)
	if got := runtime.GOMAXPROCS(0); got != 1 {
		t.Errorf("an idle provider has %d processors", got)
	}
	for deadline := time.Now().Add(time.Minute); runtime.GOMAXPROCS(0) != all; runtime.KeepAlive(make([]byte, 1<<20)) {
		if time.Now().After(deadline) {
			t.Fatal("a busy provider keeps to one processor")
		}
	}
}
