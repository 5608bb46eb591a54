// emulator serves a stand-in for one provider's API on loopback, and prints its address.
package main

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"

	cloudru "github.com/tfsmith/tfsmith/provider/cloudru/emulator"
	nubes "github.com/tfsmith/tfsmith/provider/nubes/emulator"
)

func main() {
	port := flag.Int("port", 0, "the `port` on 127.0.0.1 (default: a free one)")
	delay := flag.Duration("delay", time.Second, "how long each operation takes")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: emulator [flags] [cloudru|nubes]")
		flag.PrintDefaults()
	}
	flag.Parse()
	var api http.Handler
	var err error
	switch name := flag.Arg(0); {
	case flag.NArg() <= 1 && (name == "" || name == "cloudru"):
		api, err = cloudru.New(cloudru.Options{Delay: *delay, JobDuration: *delay})
		fmt.Fprintf(os.Stderr, "Emulating IAM, Managed Spark and Compute. The key id is %q, and the secret %q.\n", cloudru.KeyID, cloudru.Secret)
	case flag.NArg() == 1 && name == "nubes":
		api, err = nubes.New(nubes.Options{Delay: *delay})
		fmt.Fprintf(os.Stderr, "Emulating Nubes. The token is %q.\n", nubes.Token)
	default:
		flag.Usage()
		os.Exit(2)
	}
	if err == nil {
		err = serve(*port, api)
	}
	fmt.Fprintln(os.Stderr, "emulator:", err)
	os.Exit(1)
}

func serve(port int, api http.Handler) error {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return err
	}
	fmt.Printf("http://%s\n", listener.Addr())
	return (&http.Server{Handler: api, ReadHeaderTimeout: time.Minute}).Serve(listener)
}
