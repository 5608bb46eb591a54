package simulation

import (
	"context"
	"errors"
	"math/big"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/drive/jsonform"
)

var form = jsonform.Form{Unknown: unknown{}, Number: func(n *big.Float) any {
	rounded, _ := n.Float64()
	return rounded
}}

// entry is one object in state, or a plan for one, with its value as the judge reads it.
type entry struct {
	drive.Object
	value any
}

func entryOf(o drive.Object) entry { return entry{o, form.JSON(o.Value)} }

// plugin is one provider process.
type plugin struct {
	*record
	ctx      context.Context
	provider *drive.Provider
	// The calls are for the instance who, of this type.
	who      string
	resource *drive.Resource
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func startPlugin(ctx context.Context, factory func() (tfprotov6.ProviderServer, error), r *record) *plugin {
	server := &inspected{ProviderServer: must(factory()), record: r}
	provider, ds := drive.Open(ctx, server)
	server.provider = must(provider, ds.Err())
	config := object{"endpoint": "http://" + serverAddress, "token": secretMark + "-token\n", defaultLabels: r.defaultLabels}
	if !r.takeDiagnostics("", append(ds, provider.Configure(ctx, form.Value(provider.Type(), config))...)) {
		r.violate("core: the provider cannot be configured", "")
	}
	return &plugin{record: r, ctx: ctx, provider: provider}
}

// runPlugin runs a newly configured provider, and judges its log.
func runPlugin(factory func() (tfprotov6.ProviderServer, error), r *record, do func(p *plugin, interrupt func())) {
	var logs lockedBuffer
	ctx, cancel := context.WithTimeout(tflogtest.RootLogger(context.Background(), &logs), 12*time.Hour)
	defer cancel()
	r.errors, r.warnings = nil, nil
	do(startPlugin(ctx, factory, r), cancel)
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		r.violate("core: a call has no deadline", "")
	}
	if logs.text.Len() > 0 {
		count("judged: a log")
	}
	r.judgeText("the log", logs.text.String())
}

type lockedBuffer struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.text.Write(p)
}

// of gives the same process, for the calls of one instance.
func (p plugin) of(who, resourceType string) *plugin {
	p.who, p.resource = who, must(p.provider.Resource(resourceType))
	p.ctx = context.WithValue(p.ctx, instanceKey{}, who)
	return &p
}

func (p *plugin) passes(ds drive.Diagnostics) bool { return p.takeDiagnostics(p.who, ds) }

func (p *plugin) result(o drive.Object, ds drive.Diagnostics) (entry, bool) {
	return entryOf(o), p.passes(ds)
}

func (p *plugin) config(arguments any) cty.Value { return form.Value(p.resource.Type(), arguments) }
