package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/tap"

	"github.com/tfsmith/tfsmith/provider/drive"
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

// start takes no CLI for experiments.
func (s *session) start(ctx context.Context, cli string, readings []*reading) (err error) {
	if s.w, err = s.open(ctx, cli, withReadings(s.types, readings)); err != nil {
		return err
	}
	s.observer = &observer{tap: s.w.tap, bases: s.w.bases, reads: map[*model.Operation]tap.Exchange{}}
	if s.mapped != nil && s.mapped.Read != nil {
		s.observer.resource = s.mapped
	}
	if s.Real {
		s.w.tap.Guard = s.guard
	}
	return nil
}

// apply leaves the observer with the object that it had.
func (s *session) apply(ctx context.Context, by driver, config string, replace ...string) error {
	if s.metStranger != nil {
		return s.metStranger
	}
	s.w.tap.Take()
	result, err := s.w.run(ctx, by, drive.Command{Mode: drive.Apply, Config: config, Replace: replace})
	s.exchanges, s.complaints = s.w.tap.Take(), nil
	if s.releaseStrangers(); s.metStranger != nil {
		return s.metStranger
	}
	for _, d := range result.diagnostics {
		// What lies in a parent goes with it.
		if r := s.resourceAt(d.Address); r != nil && d.Kind == description.Lost && r.Parent == "" {
			s.leave(s.lostOf(r))
		}
		needed := slices.IndexFunc(s.types[1:], func(name string) bool { return s.address(s.Description.Resource(name)) == d.Address })
		if needed >= 0 && !d.Warning && (s.state() == nil || s.w.attributes(d.Address) == nil) {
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

// state has the attributes of the resource's object, if there is one.
func (s *session) state() map[string]any { return s.w.attributes(s.Address) }

// write applies a configuration of the resource, and asks the server for the result. The error of a removal that was not made comes with that.
func (s *session) write(ctx context.Context, by driver, config Config, replace ...string) (snapshot, error) {
	before := unwrappedMembers(s.resource.Attributes, s.state())
	err := s.apply(ctx, by, config.text, replace...)
	if err != nil && replace != nil && s.forgetIfDeleted(ctx, s.exchanges) {
		err = s.apply(ctx, by, config.text, replace...) // a replacement goes on, and the trial reports its delete
	}
	state := unwrappedMembers(s.resource.Attributes, s.state())
	if err != nil {
		s.examineMove(config, before, state)
		s.examineBrokenCreate(ctx)
	}
	s.observer.follow(s.exchanges, state)
	if err != nil && !isUnremoved(err) {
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
func (s *session) pending(ctx context.Context, by driver, config string) ([]difference, error) {
	plan, err := s.w.run(ctx, by, drive.Command{Config: config})
	return s.differencesIn(ctx, plan, config, err)
}

func (s *session) differencesIn(ctx context.Context, plan transcript, config string, err error) ([]difference, error) {
	if err != nil || len(plan.Changes) == 0 {
		return nil, err
	}
	for _, address := range slices.Sorted(maps.Keys(plan.Changes)) {
		if action := plan.Changes[address].Action; address != s.Address || action == drive.Create {
			return nil, fmt.Errorf("the plan would %s %s", action, address)
		}
	}
	action := plan.Changes[s.Address].Action
	if !plan.Changes[s.Address].Prior.Exists() { // Terraform would take another command to show the values
		plan, err = s.w.run(ctx, s.w.provider, drive.Command{Config: config})
	}
	root, change := &description.Attribute{Attributes: s.resource.Attributes}, plan.Changes[s.Address]
	found := differences(root.Attributes, "", unwrapped(root, planForm.JSON(change.Prior.Value)), unwrapped(root, planForm.JSON(change.Planned.Value)))
	if found == nil && err == nil {
		err = fmt.Errorf("the plan would %s it, though no argument differs", action)
	}
	return found, err
}

func (s *session) noteUndeletable() {
	if attributes := s.state(); attributes != nil && !s.resource.Deletes && s.Parents == "" {
		s.leave(s.Name + " " + s.importID(attributes, s.Identity) + ", which the API cannot delete")
	}
}

// cleanUp destroys everything, and lists what stays.
func (s *session) cleanUp(ctx context.Context) error {
	s.noteUndeletable()
	s.w.tap.Take()
	destroy := drive.Command{Mode: drive.Destroy, Config: s.Parents}
	by := s.w.direct
	if s.state() != nil {
		by = s.w.terraform
	}
	first, err := s.w.run(ctx, by, destroy)
	stuck, isStuck := s.w.stored[s.Address]
	// The object may be gone though the provider did not understand, and otherwise goes with its parent.
	isStuck = isStuck && !s.forgetIfDeleted(ctx, s.w.tap.Take())
	delete(s.w.stored, s.Address)
	s.forgetUnconfirmed(first.diagnostics)
	for again := err != nil; again; {
		result, _ := s.w.run(ctx, s.w.direct, destroy) // what stays is listed below
		again = s.forgetUnconfirmed(result.diagnostics)
	}
	parent := s.Description.Resource(s.resource.Parent)
	if isStuck && (parent == nil || !parent.Deletes || s.w.attributes(s.address(parent)) != nil) {
		s.w.stored[s.Address] = stuck
	}
	for address := range s.w.stored {
		r := s.resourceAt(address)
		var paths []string
		for _, part := range r.Identity {
			paths = append(paths, part.Attribute)
		}
		s.leave(s.Description.TypeName(&r.Block) + " " + s.importID(s.w.attributes(address), paths))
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
	delete(s.w.stored, s.Address)
	return true
}

// forgetUnconfirmed takes out of the state the needed objects whose delete was accepted, and whose read is refused since.
func (s *session) forgetUnconfirmed(diagnostics []diagnostic) (forgot bool) {
	for _, d := range diagnostics {
		if _, isStored := s.w.stored[d.Address]; isStored && d.Kind == description.ReadRefused {
			delete(s.w.stored, d.Address)
			forgot = true
		}
	}
	return forgot
}
