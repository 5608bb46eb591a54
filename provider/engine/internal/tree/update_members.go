package tree

import (
	"maps"
	"slices"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

func (d *Drafter) entries(n *Node, v Versions, where spot) jsonv.Document {
	members := jsonv.Document{}
	ours, inState := apiKeysOf(v.Written), apiKeysOf(v.Prior)
	carries := keepsOtherMembers(n, v.Prior, !slices.ContainsFunc(slices.Collect(maps.Keys(inState)), func(key string) bool { return v.Before.Fields[key].Null() }))
	for key, entry := range v.Before.Fields {
		_, isOurs := ours[key]
		_, wasOurs := inState[key]
		if !carries || isOurs || wasOurs {
			continue
		}
		if document, sent := d.repeated(n.Elem, Versions{Before: entry}, where.entry(key).ofOthers()); sent {
			members[key] = document
		}
	}
	for key, entry := range v.Written.Fields {
		field := Versions{Prior: v.Prior.Fields[key], Written: entry, Before: v.Before.Fields[apiKeyOf(key, v.Prior.Fields[key])]}
		if document, sent := d.value(n.Elem, field, where.entry(key)); sent || entry.Null() {
			members[key] = document
		}
	}
	removed := slices.DeleteFunc(v.Prior.sortedKeys(), func(key string) bool { _, kept := v.Written.Fields[key]; return kept })
	if len(removed) > 0 && d.removesByNull(n, where) {
		for _, key := range removed {
			if _, taken := members[apiKeyOf(key, v.Prior.Fields[key])]; !taken {
				members[apiKeyOf(key, v.Prior.Fields[key])] = nil
			}
		}
	}
	return members
}

// keepsOtherMembers is false where a member that state lacks may be the API's form of one that it has.
func keepsOtherMembers(n *Node, prior Value, allFound bool) bool {
	return allFound || !n.Normalized && prior.ReadBack == readAsWritten
}

func (d *Drafter) items(n *Node, v Versions, where spot) []any {
	inPrior, inBefore := pairEdited(n, v.Written.Items, v.Prior.Items), pair(n, v.Prior.Items, v.Before.Items)
	items := []any{}
	for i, item := range v.Written.Items {
		member := Versions{Prior: v.Prior.item(inPrior[i]), Written: item, Before: v.Before.item(inBefore.at(inPrior[i]))}
		if member.Before.Null() {
			member.Written = AllChanged(n.Elem, item) // the list is sent whole, as the plan showed it
		}
		document, _ := d.value(n.Elem, member, where.item(i))
		items = append(items, document)
	}
	if !v.Written.HasChange() && !slices.Contains(inBefore, -1) {
		items = inTheirOrder(items, inBefore)
	}
	if !keepsOtherMembers(n, v.Prior, !slices.Contains(inBefore, -1)) {
		return items
	}
	// A member that the plan adds may be one that the API had added by itself.
	key := keyOf(n, v.Written.Items, v.Before.Items)
	taken := pair(n, v.Written.Items, v.Before.Items).inverse(len(v.Before.Items))
	for _, j := range inBefore.unpaired(len(v.Before.Items)) {
		current := v.Before.Items[j]
		if isPlanned(n, key, v.Written.item(taken[j]), current) {
			continue
		}
		if document, sent := d.repeated(n.Elem, Versions{Before: current}, where.item(j).ofOthers()); sent || current.Raw == nil {
			items = slices.Insert(items, min(j, len(items)), document)
		}
	}
	return items
}

// inTheirOrder is for a list that the plan does not change: its order may mean something to the API.
func inTheirOrder(items []any, partners pairing) []any {
	ordered := make([]any, 0, len(items))
	for _, i := range partners.inverse(slices.Max(append(pairing{-1}, partners...)) + 1) {
		if i >= 0 {
			ordered = append(ordered, items[i])
		}
	}
	return ordered
}

func isPlanned(n, key *Node, written, current Value) bool {
	if !written.Known() {
		return false
	}
	_, different := Likeness(n.Elem, written, current)
	return different == 0 || key != nil && respelled(key, written.Fields[key.Name], current.Fields[key.Name])
}

func (d *Drafter) document(n *Node, v Versions, where spot) any {
	wanted, had := documentOf(v.Written), documentOf(v.Prior)
	mayBeCopied := d.Imported || where.drifted || slices.Contains(d.Ignored, where.at)
	jsonv.DropCopiedMasks(wanted, v.Before.Raw, n.Secret, mayBeCopied)
	jsonv.DropCopiedMasks(had, v.Before.Raw, n.Secret, mayBeCopied)
	read, lost, unwanted := jsonv.WithoutPaths(v.Before.Raw, n.Unsent), jsonv.Unmasker{ForWrite: true}, jsonv.Unmasker{ForWrite: true}
	current, _ := lost.Unmasked(n.Wire, read, had, n.Secret)
	// A mask is no loss where the configuration has, or had, a member of its own.
	unwanted.Unmasked(n.Wire, read, wanted, n.Secret)
	if d.loses(where, true) {
		d.Dropped = append(d.Dropped, slices.DeleteFunc(lost.Dropped, func(name string) bool { return !slices.Contains(unwanted.Dropped, name) })...)
	}
	// Under another shape, a member that we lack may be the API's form of one that we have.
	if !n.Normalized || !jsonv.HasForeignMember(v.Before.Raw, had) {
		wanted = jsonv.Rebase{KeepOurs: n.Normalized, Foreign: d.repeatsUndeclared}.Apply(wanted, had, current)
	}
	if jsonv.AddNulls(jsonv.Copy(wanted), had) && d.removesByNull(n, where) {
		jsonv.AddNulls(wanted, had)
	}
	return wanted
}
