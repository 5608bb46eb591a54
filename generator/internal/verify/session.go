package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/tap"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// session is one resource in a workspace of its own, where an observer follows its object.
type session struct {
	*Runner
	*Lifecycle
	// mapped is nil for a resource that the mapping does not have.
	mapped   *model.Resource
	w        *workspace
	observer *observer
	judge    judge
	// exchanges are those of the latest apply, and complaints the provider's errors and warnings about the resource in it.
	exchanges  []tap.Exchange
	complaints []diagnostic
	advice     []Advice
	// stuckOn is the resource of a needed object that could not be made.
	stuckOn string
	// moved is set once an argument is known to give the object another id.
	moved bool
	// visited has the addresses of the creates so far. metStranger is set once one has met someone else's object, and ends the session.
	visited     []string
	metStranger error
}

func (r *Runner) newSession(l *Lifecycle) *session {
	m := r.Model.Resource(l.resource.Name)
	return &session{Runner: r, Lifecycle: l, mapped: m, judge: judge{argumentsOf(l.resource, m, r.Real), r.Real}}
}

func (s *session) start(readings []*reading) (stop func(), err error) {
	if s.w, stop, err = s.open(s.Name, s.types, readings); err != nil {
		return nil, err
	}
	s.observer = &observer{tap: s.w.tap, bases: s.w.bases, reads: map[*model.Operation]tap.Exchange{}}
	if s.mapped != nil && s.mapped.Read != nil {
		s.observer.resource = s.mapped
	}
	if s.Real {
		s.w.tap.Guard = s.guard
	}
	return stop, nil
}

// apply leaves the observer with the object that it had.
func (s *session) apply(ctx context.Context, config string, flags ...string) error {
	if s.metStranger != nil {
		return s.metStranger
	}
	s.w.tap.Take()
	result, err := s.w.apply(ctx, config, flags...)
	s.exchanges, s.complaints = s.w.tap.Take(), nil
	if s.releaseStrangers(ctx); s.metStranger != nil {
		return s.metStranger
	}
	for _, d := range result.diagnostics {
		// What lies in a parent goes with it.
		if r := s.resourceAt(d.Address); r != nil && strings.Contains(d.Detail, "may exist") && !strings.Contains(d.Detail, "may exist already") && r.Parent == "" {
			s.leave(s.lostOf(r))
		}
		needed := slices.IndexFunc(s.types[1:], func(name string) bool { return s.address(s.Description.Resource(name)) == d.Address })
		if needed >= 0 && d.Severity == "error" && (s.w.state()[s.Address] == nil || s.w.state()[d.Address] == nil) {
			s.stuckOn = s.types[1+needed]
		}
		if d.Address == s.Address {
			s.complaints = append(s.complaints, d)
		}
	}
	return err
}

func (s *session) resourceAt(address string) *description.Resource {
	typeName, _, _ := strings.Cut(address, ".")
	return s.Description.Resource(strings.TrimPrefix(typeName, s.Description.Name+"_"))
}

// lostOf describes an object of this session whose id is not known.
func (s *session) lostOf(r *description.Resource) string {
	return s.Description.TypeName(&r.Block) + " with a name that starts with " + s.writer.label
}

func (s *session) lost() string { return s.lostOf(s.resource) }

// write applies a configuration of the resource, and asks the server for the result. An unremoved error comes with that.
func (s *session) write(ctx context.Context, config Config, flags ...string) (snapshot, error) {
	before := unwrappedMembers(s.resource.Attributes, s.w.state()[s.Address])
	err := s.apply(ctx, config.text, flags...)
	if err != nil && flags != nil && s.forgetIfDeleted(ctx, s.exchanges) {
		err = s.apply(ctx, config.text, flags...) // a replacement goes on, and the trial reports its delete
	}
	state := unwrappedMembers(s.resource.Attributes, s.w.state()[s.Address])
	if err != nil {
		s.examineMove(config, before, state)
		s.examineBrokenCreate(ctx)
	}
	s.observer.follow(s.exchanges, state)
	if err = s.asUnremoved(err); err != nil && !isUnremoved(err) {
		return snapshot{}, err
	}
	return snapshot{config, state, s.observer.ask(ctx)}, err
}

func (s *session) importID(attributes map[string]any, paths []string) string {
	parts := make([]string, len(paths))
	for i, path := range paths {
		parts[i] = fmt.Sprint(valueAt(attributes, path))
		if i < len(paths)-1 {
			parts[i] = strings.NewReplacer("%", "%25", "/", "%2F").Replace(parts[i])
		}
	}
	return cmp.Or(strings.Join(parts, "/"), s.resource.Name)
}

// pending plans, and returns what differs for the resource. A change to anything else is an error.
func (s *session) pending(plan *tfjson.Plan, err error) ([]difference, error) {
	if plan == nil || err != nil {
		return nil, err
	}
	var found []difference
	for _, change := range plan.ResourceChanges {
		switch actions := change.Change.Actions; {
		case actions.NoOp():
		case change.Address != s.Address || actions.Create():
			return nil, fmt.Errorf("the plan would %s %s", actions[0], change.Address)
		default:
			root, c := &description.Attribute{Attributes: s.resource.Attributes}, change.Change
			found = differences(root.Attributes, "", unwrapped(root, c.Before), unwrapped(root, c.After), unwrapped(root, c.AfterUnknown))
			if found == nil {
				return nil, fmt.Errorf("the plan would %s it, though no argument differs", actions[0])
			}
		}
	}
	return found, nil
}

func (s *session) noteUndeletable() {
	if attributes := s.w.state()[s.Address]; attributes != nil && !s.resource.Deletes && s.Parents == "" {
		s.leave(s.Name + " " + s.importID(attributes, s.Identity) + ", which the API cannot delete")
	}
}

// cleanUp destroys everything, and lists what stays.
func (s *session) cleanUp(ctx context.Context) error {
	s.noteUndeletable()
	s.w.tap.Take()
	first, err := s.w.apply(ctx, s.Parents, "-destroy", "-refresh=false")
	stuck := s.w.state()[s.Address]
	// The object may be gone though the provider did not understand, and otherwise goes with its parent.
	if err != nil && stuck != nil && !s.forgetIfDeleted(ctx, s.w.tap.Take()) {
		_, _ = s.w.command(ctx, "state", "rm", s.Address) // the first error is the one to report
	} else {
		stuck = nil
	}
	s.forgetUnconfirmed(ctx, first.diagnostics)
	for again := err != nil; again; {
		result, _ := s.w.apply(ctx, s.Parents, "-destroy", "-refresh=false") // what stays is listed below
		again = s.forgetUnconfirmed(ctx, result.diagnostics)
	}
	left := s.w.state()
	parent := s.Description.Resource(s.resource.Parent)
	if stuck != nil && (parent == nil || !parent.Deletes || left[s.address(parent)] != nil) {
		left[s.Address] = stuck
	}
	for address, attributes := range left {
		r := s.resourceAt(address)
		var paths []string
		for _, part := range r.Identity {
			paths = append(paths, part.Attribute)
		}
		s.leave(s.Description.TypeName(&r.Block) + " " + s.importID(attributes, paths))
	}
	return err
}

// forgetIfDeleted takes an object out of the state that the server has deleted, though the provider did not understand.
func (s *session) forgetIfDeleted(ctx context.Context, exchanges []tap.Exchange) bool {
	if s.observer.resource == nil || !slices.ContainsFunc(s.observer.calls(s.mapped.Delete, exchanges), tap.Exchange.Succeeded) {
		return false
	}
	if said := s.observer.ask(ctx); !said.known || said.answer.Succeeded() && !isZero(parse(said.answer.Answer)) {
		return false
	}
	_, err := s.w.command(ctx, "state", "rm", s.Address)
	return err == nil
}

// forgetUnconfirmed takes out of the state the needed objects whose delete was accepted, and whose read is refused since.
func (s *session) forgetUnconfirmed(ctx context.Context, diagnostics []diagnostic) (forgot bool) {
	for _, d := range diagnostics {
		if strings.Contains(d.Detail, "the delete was accepted, but no read shows") {
			_, err := s.w.command(ctx, "state", "rm", d.Address)
			forgot = forgot || err == nil
		}
	}
	return forgot
}
