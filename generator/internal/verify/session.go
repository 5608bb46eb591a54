package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/tap"

	"github.com/tfsmith/tfsmith/provider/drive"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// session is one resource in a workspace of its own, where an observer follows its object.
type session struct {
	*Runner
	*Lifecycle
	*findings
	// mapped is nil for a resource that the mapping does not have.
	mapped   *model.Resource
	w        *workspace
	observer *observer
	judge    judge
	// exchanges are those of the latest apply, and complaints the provider's errors and warnings about the resource in it.
	exchanges  []tap.Exchange
	complaints []diagnostic
	// stuckOn is the resource of a needed object that could not be made.
	stuckOn string
	// here has the collection of the latest create of each resource. heldBack is why the guard has stopped one in the latest apply.
	here     map[string]*collection
	heldBack error
	// rehearsing has the guard stop the resource's create.
	rehearsing bool
	// metStranger is set once a create has met someone else's object, and ends the session.
	metStranger error
	created     time.Time
}

func (r *Runner) newSession(resource *description.Resource) *session {
	s := &session{Runner: r, Lifecycle: &Lifecycle{resource: resource}, findings: r.found.of(resource.Name), here: map[string]*collection{}}
	s.sessions++
	s.rebind()
	return s
}

// rebind follows a change of the provider or of the findings.
func (s *session) rebind() {
	serial := s.writer.serial
	s.Lifecycle = s.lifecycle(s.Description.Resource(s.resource.Name))
	s.writer.serial, s.mapped = serial, s.Model.Resource(s.resource.Name)
	s.judge = judge{argumentsOf(s.resource, s.mapped, s.Real), s.Real}
	if s.observer != nil && s.observer.resource != nil && s.observer.resource != s.mapped {
		s.observer.resource, s.observer.reads = s.mapped, map[*model.Operation]tap.Exchange{}
	}
}

// reattach gives the workspace the provider as it is now.
func (s *session) reattach(ctx context.Context) error { return s.attach(ctx, s.w, s.types) }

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

// leastAge keeps a delete from overtaking what a server still does after a create, as no user would.
const leastAge = 80 * time.Millisecond

// apply leaves the observer with the object that it had.
func (s *session) apply(ctx context.Context, by driver, config string, replace ...string) error {
	return s.applyCommand(ctx, by, drive.Command{Config: config, Replace: replace})
}

func (s *session) applyCommand(ctx context.Context, by driver, c drive.Command) error {
	if s.metStranger != nil {
		return s.metStranger
	}
	s.w.tap.Take()
	s.stuckOn, s.heldBack = "", nil
	if c.Mode = drive.Apply; c.Config == s.Parents {
		time.Sleep(leastAge - time.Since(s.created))
	}
	began, done := time.Now(), s.tellOfWait()
	result, err := s.w.run(ctx, by, c)
	if done(); err == nil {
		s.slowest = max(s.slowest, time.Since(began))
	}
	s.exchanges, s.complaints = s.w.tap.Take(), nil
	if s.Real && s.mapped != nil && len(s.observer.calls(s.mapped.Create, s.exchanges)) > 0 {
		s.created = time.Now()
	}
	if s.releaseStrangers(); failureOf(err).Kind == description.Overwritten && !s.answeredWithOwn() {
		s.metStranger = errors.New("a create answered with an object that was there before, so verify has stopped. Check that object's values, since the create may have changed them")
	}
	if s.metStranger != nil || s.heldBack != nil {
		return cmp.Or(s.metStranger, s.heldBack)
	}
	s.noteDiagnostics(result)
	s.noteUnanswered(ctx)
	s.wasUnread = s.wasUnread || err != nil && s.wasNeverRead()
	return err
}

func (s *session) noteUnanswered(ctx context.Context) {
	if s.Real && s.mapped != nil && ctx.Err() != nil && s.state() == nil && s.here[s.resource.Name] != nil && len(s.observer.calls(s.mapped.Delete, s.exchanges)) == 0 &&
		!slices.ContainsFunc(s.observer.calls(s.mapped.Create, s.exchanges), func(e tap.Exchange) bool { return e.Status != 0 }) {
		s.unanswered = append(s.unanswered, s.unnamed(s.mapped)+", if the interrupt cut off its create")
	}
}

func (s *session) noteDiagnostics(result transcript) {
	for _, d := range result.diagnostics {
		// What lies in a parent goes with it.
		if r := s.resourceAt(d.Address); r != nil && d.Kind == description.Lost && r.Parent == "" {
			s.noteLost(r.Name)
		}
		needed := slices.IndexFunc(s.types[1:], func(name string) bool { return s.address(s.Description.Resource(name)) == d.Address })
		if needed >= 0 && !d.Warning {
			s.stuckOn = s.types[1+needed]
		}
		if d.Address == s.Address {
			s.complaints = append(s.complaints, d)
		}
	}
}

// tellOfWait breaks the silence of a slow apply.
func (s *session) tellOfWait() (done func() bool) {
	const quiet = 20 * time.Second
	name := s.Name
	return time.AfterFunc(quiet, func() { s.Log("%s: the provider is waiting for the API, at most until its own time limit", name) }).Stop
}

func (s *session) resourceAt(address string) *description.Resource {
	typeName, _, _ := strings.Cut(address, ".")
	return s.Description.Resource(strings.TrimPrefix(typeName, s.Description.Name+"_"))
}

// state has the attributes of the resource's object, if there is one.
func (s *session) state() map[string]any { return s.w.attributes(s.Address) }

// write applies a configuration of the resource, and asks the server for the result. The error of a removal that was not made comes with that.
func (s *session) write(ctx context.Context, by driver, config Config) (snapshot, error) {
	err := s.apply(ctx, by, config.text)
	if stranger := s.checkDistinct(ctx, config); stranger != nil {
		return snapshot{}, stranger
	}
	state := unwrappedMembers(s.resource.Attributes, s.state())
	s.observer.follow(s.exchanges, state)
	if err != nil && !isUnremoved(err) {
		return snapshot{}, err
	}
	return snapshot{config, state, s.observer.ask(ctx)}, err
}

func (s *session) delete(ctx context.Context, by driver) error {
	err := s.apply(ctx, by, s.Parents)
	if err != nil {
		s.forgetIfDeleted(ctx, s.exchanges)
	}
	return err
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
	if attributes := s.state(); attributes != nil && !s.resource.Deletes && s.Parents == "" && !s.resource.Singleton {
		s.leave(s.resource.Name, s.Name+" "+s.importID(attributes, s.Identity)+", which the API cannot delete")
	}
}

// cleanUp destroys everything, and lists what stays.
func (s *session) cleanUp(ctx context.Context) error {
	s.noteUndeletable()
	s.w.tap.Take()
	defer s.restore(ctx)
	if c := s.here[s.resource.Name]; c != nil && s.state() == nil {
		s.sweep(ctx, c) // what was lost may keep its parent from going
	}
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
		if s.misnamed[r.Name] {
			continue // its id is someone else's
		}
		var paths []string
		for _, part := range r.Identity {
			paths = append(paths, part.Attribute)
		}
		s.leave(r.Name, s.Description.TypeName(&r.Block)+" "+s.importID(s.w.attributes(address), paths))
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
