package plugin

import (
	"os"
	"runtime"
	"runtime/metrics"
	"time"
)

// tuneRuntime suits Go's runtime to a process that mostly waits. With several processors, each short call wakes another one,
// which costs a fifth of the provider's time. So it starts with one, and takes them all once there is work for them.
func tuneRuntime() {
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(1)
		go func() {
			awaitHeavyWork()
			runtime.SetDefaultGOMAXPROCS()
		}()
	}
}

// awaitHeavyWork goes by allocation, which large values cause, and which every platform can count.
func awaitHeavyWork() {
	const interval, mostBytes = 100 * time.Millisecond, 12 << 20
	allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(allocated)
	for before := allocated[0].Value.Uint64(); allocated[0].Value.Uint64()-before < mostBytes; metrics.Read(allocated) {
		before = allocated[0].Value.Uint64()
		time.Sleep(interval)
	}
}
