package cli

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tfsmith/tfsmith/generator/internal/generate"
	"github.com/tfsmith/tfsmith/generator/internal/mock"
)

const anyLoopbackPort = "127.0.0.1:0"

func (a *App) mockCommand() *cobra.Command {
	var listen string
	command := a.withMapping(&cobra.Command{
		Use: "mock", Short: "Serve a stateful fake of the API, and print its address",
		RunE: run(func(ctx context.Context, _ []string) error {
			in, err := a.loadOnly(ctx)
			if err != nil {
				return err
			}
			server := mock.New(in.Spec, in.Mapping, in.Model)
			server.OnUnchecked = func(u mock.Unchecked) { a.logf("Not checked against the spec: %s, %s", u.Route, u.Reason) }
			endpoint, stop, err := serveMock(server, listen)
			if err != nil {
				return err
			}
			defer stop()
			a.printf("%s\n", endpoint)
			a.logf("Serving a mock of the API until interrupted. It takes any credentials. Set:\n  %s", strings.Join(mockSettings(in, endpoint), "\n  "))
			<-ctx.Done()
			return nil
		}),
	})
	command.Flags().StringVar(&listen, "listen", anyLoopbackPort, "the `address` to listen on; without a host, loopback")
	return command
}

func (a *App) loadOnly(ctx context.Context) (*generate.Inputs, error) {
	path, err := a.onlyMapping()
	if err != nil {
		return nil, err
	}
	return a.load(ctx, path)
}

func mockSettings(in *generate.Inputs, endpoint string) []string {
	settings := []string{fmt.Sprintf("%s = %q", in.Model.Endpoint.Argument, endpoint)}
	for _, other := range in.Model.Endpoints {
		settings = append(settings, fmt.Sprintf("%s = %q", other.Argument, endpoint+mock.Mount(in.Model.Endpoint.Argument, other.Argument)))
	}
	for _, auth := range in.Model.Auth {
		if auth.Login.Argument != "" {
			settings = append(settings, fmt.Sprintf("%s = %q", auth.Login.Argument, endpoint+mock.LoginPath))
		}
	}
	return settings
}

func serveMock(handler *mock.Server, listen string) (endpoint string, stop func(), err error) {
	if strings.HasPrefix(listen, ":") {
		listen = "127.0.0.1" + listen
	}
	listener, err := net.Listen("tcp", listen)
	if err != nil {
		return "", nil, fmt.Errorf("%w; give --listen a free address, such as 127.0.0.1:8080", err)
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // it ends when it is closed
	return "http://" + listener.Addr().String(), func() { _ = server.Close() }, nil
}
