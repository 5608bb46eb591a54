package plugin

import (
	"runtime"

	goplugin "github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"google.golang.org/grpc"
)

// Serve answers the CLI that has started this process. It is tf6server.Serve with settings of gRPC, which that does not take.
func Serve(address string, server func() tfprotov6.ProviderServer) {
	const largestMessage, window, workers = 256 << 20, 16 << 20, 12
	tuneRuntime()
	// The collector runs when the heap has doubled. Memory that is never touched keeps it from running every few calls.
	defer runtime.KeepAlive(make([]byte, 4<<20))
	goplugin.Serve(&goplugin.ServeConfig{
		HandshakeConfig: goplugin.HandshakeConfig{
			ProtocolVersion: 6, MagicCookieKey: CookieVariable, MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		},
		Plugins: goplugin.PluginSet{"provider": &tf6server.GRPCProviderPlugin{Name: address, GRPCProvider: server}},
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(largestMessage), grpc.MaxSendMsgSize(largestMessage),
				// A fixed window spares a ping with each call. A worker keeps its grown stack, and a call that finds none free gets a goroutine.
				grpc.StaticStreamWindowSize(window), grpc.StaticConnWindowSize(window), grpc.NumStreamWorkers(workers))...)
		},
	})
}

// CookieVariable is set in a process that a CLI has started as its plugin.
const CookieVariable = "TF_PLUGIN_MAGIC_COOKIE"
