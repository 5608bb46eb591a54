package lifecycle

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/decl"
	"github.com/tfsmith/tfsmith/provider/engine/description"
	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
	"github.com/tfsmith/tfsmith/provider/engine/internal/tree"
	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file decides whether a successful answer is the object.

// mostReads limits how often a read is made whose answer is not the object.
const mostReads = 3

// errMisplaced marks an answer that has the object elsewhere than the mapping says, which no further read mends.
var errMisplaced = errors.New("the mapping does not fit the API")

// checkIsObject refuses an answer from which drift, or the body of a write, would be made up. values are what is known of the object.
func (o *Instance) checkIsObject(values, actual tree.Value) error {
	answered, isObject := actual.Raw.(jsonv.Document)
	a := o.lastRead
	a.Body = answered
	if !isObject || o.readsList() || o.takesAnyObject(a) {
		return nil
	}
	failing, declared := transport.ReportsFailure(answered), tree.DeclaredIn(o.Root, actual)
	own := o.ownProperties(values, actual, declared, failing)
	switch {
	case o.hasBlankID(values, actual):
		return a.Doubt("with an empty id")
	case slices.ContainsFunc(own, func(name string) bool { return !jsonv.IsEmpty(answered[name]) }):
		return nil
	case failing && (len(own) > 0 || len(declared) < len(answered) || o.expectsContent(values) || transport.DeniesSuccess(answered)):
		return a.Doubt("with an error")
	case a.Status == http.StatusAccepted:
		return a.Doubt("without the object")
	case len(own) > 0 || o.mayBeBare(values, actual):
		return nil
	}
	return o.explainStrangeAnswer(a, answered)
}

// ownProperties leaves out those that may be about the answer, and not about the object.
func (t *ResourceType) ownProperties(values, actual tree.Value, declared []string, failing bool) []string {
	return slices.DeleteFunc(slices.Clone(declared), func(name string) bool {
		return transport.AboutAnswer(name) || failing && !t.vouches(values, actual, name)
	})
}

// vouches reports a property that tells a failed object from an error: one that no error has, or a name that is as it was known.
func (t *ResourceType) vouches(values, actual tree.Value, property string) bool {
	i := slices.IndexFunc(t.Root.Children, func(n *tree.Node) bool { return jsonv.SameLetters(n.Wire, property) })
	if i < 0 {
		return !transport.MayBeInError(property)
	}
	n := t.Root.Children[i]
	known := values.Fields[n.Name]
	isAsKnown := known.Known() && strings.EqualFold(known.Text, actual.Fields[n.Name].Text) && !transport.AboutError(property)
	return !n.InIdentity && (!transport.MayBeInError(property) || isAsKnown || !known.Known() && property == "name")
}

// hasBlankID reports the zero value of a struct, which some servers send after a failure.
func (t *ResourceType) hasBlankID(values, actual tree.Value) bool {
	n := t.Root.Find(t.idPath())
	return n != nil && !n.Secret && tree.IsExpected(n, values.At(t.idPath())) && actual.At(t.idPath()).Known() && tree.IsZero(t.Root, actual)
}

func (t *ResourceType) takesAnyObject(a transport.Answer) bool {
	return tree.IsFreeForm(t.Root) && a.Complaint() == nil && a.Status != http.StatusAccepted
}

// mayBeBare reports an object that need have no property with a value.
func (t *ResourceType) mayBeBare(values, actual tree.Value) bool {
	return !t.expectsContent(values) && (len(jsonv.MembersOf(actual.Raw)) == 0 || tree.HasDeclaredProperty(t.Root, actual))
}

func (t *ResourceType) readsList() bool {
	return t.Decl.Read != nil && t.Decl.Read.Listing != nil
}

// expectsContent reports a value that reads return, and that no error would have by chance.
func (t *ResourceType) expectsContent(values tree.Value) bool {
	return slices.ContainsFunc(t.Root.Children, func(n *tree.Node) bool {
		if t.Kind == description.DataSourceKind {
			return n.Returned() && (n.Wire == "id" || n.Wire == "name")
		}
		isPartOfAddress := n.InIdentity && n.Mode != decl.Computed
		return !isPartOfAddress && !transport.AboutAnswer(n.Wire) && tree.IsExpected(n, values.Fields[n.Name])
	})
}

func (o *Instance) explainStrangeAnswer(a transport.Answer, answered jsonv.Document) error {
	doubt := a.Doubt("with none of the object's properties")
	for _, name := range slices.Sorted(maps.Keys(answered)) {
		if inner, isObject := answered[name].(jsonv.Document); isObject && !transport.AboutAnswer(name) && tree.HasDeclaredProperty(o.Root, tree.Decode(o.Root, inner)) {
			return fmt.Errorf("%s. They are under %q, so %w: set response_envelope to that on read", doubt.Text, name, errMisplaced)
		}
	}
	remedy := "If the API always answers so, check the path and the response_envelope of read in the provider's mapping"
	if len(answered) == 0 && o.Kind == description.ResourceKind {
		remedy = "If the API answers so for a missing object, the provider's mapping can say `absence: {empty: true}`"
	}
	return fmt.Errorf("%w\n\nTry again later. %s", doubt, remedy)
}

// checkBeforeParts looks at a first answer that is an error or empty, since the parts that further reads add would pass for the object.
func (o *Instance) checkBeforeParts(values tree.Value, object any) error {
	first, isObject := object.(jsonv.Document)
	if !isObject || len(o.Decl.Read.Then) == 0 || o.lastRead.Body == nil {
		return nil
	}
	isEmpty := len(first) == 0 && !slices.ContainsFunc(o.Decl.Read.Then, func(read decl.Operation) bool { return read.Part == nil })
	if !isEmpty && !transport.ReportsFailure(first) {
		return nil
	}
	for _, n := range o.Root.Children {
		if slices.ContainsFunc(o.Decl.Read.Then, func(read decl.Operation) bool { return read.Part != nil && read.Part[0] == n.Wire }) {
			values = values.With(n.Name, tree.Value{})
		}
	}
	return o.checkIsObject(values, tree.Decode(o.Root, first))
}

// checkIsPart refuses an answer to a further read that has an error in the part's place.
func (o *Instance) checkIsPart(read *decl.Operation, a transport.Answer) error {
	answered, _ := jsonv.Find(a.Body, read.ResponseEnvelope).(jsonv.Document)
	isUndeclared := func(name string) bool {
		return !o.Root.Has(func(n *tree.Node) bool { return jsonv.SameLetters(n.Wire, name) })
	}
	switch {
	case a.Complaint() != nil && (answered == nil || slices.ContainsFunc(slices.Collect(maps.Keys(answered)), isUndeclared)):
		return a.Complaint()
	case a.Status == http.StatusAccepted && !slices.ContainsFunc(slices.Collect(maps.Keys(answered)), func(name string) bool { return !transport.AboutAnswer(name) }):
		return a.Doubt("without what was asked for")
	}
	return nil
}
