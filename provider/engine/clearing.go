package engine

import (
	"maps"
	"slices"
)

// clearing is a way to ask an API to remove a value.
type clearing uint8

const (
	clearAsMapped clearing = iota
	clearToDefault
	clearByNull
	clearByOmission
	clearToEmpty
	leaveAsItIs
)

// removal is an argument, or a member of one, that an update takes away.
type removal struct {
	at   place
	node *node
	// ways are those that have not failed yet. The first is in the body.
	ways []clearing
}

func (r removal) way() clearing { return r.ways[0] }

// next is the way to try when this one has failed.
func (r removal) next() (way clearing, found bool) {
	if len(r.ways) < 2 {
		return 0, false
	}
	return r.ways[1], true
}

// waysToClear starts with what the mapping or the spec says. A zero number or a false would
// be a setting of its own, and not the absence of one, so neither is ever tried.
func waysToClear(n *node, merged bool) []clearing {
	if n.Clear != "" {
		return []clearing{clearAsMapped}
	}
	var ways []clearing
	if n.APIDefault != "" {
		ways = append(ways, clearToDefault)
	}
	if !merged && n.SendNull&anyUpdate == 0 {
		ways = append(ways, clearByOmission)
	}
	ways = append(ways, clearByNull)
	if n.APIDefault == "" && mayBeEmpty(n) {
		ways = append(ways, clearToEmpty)
	}
	return append(ways, leaveAsItIs)
}

func mayBeEmpty(n *node) bool {
	plainText := n.Type == String && n.Format == "" && n.Limits.OneOf == nil && (n.pattern == nil || n.pattern.MatchString(""))
	return n.Limits.MinLength == "" && (plainText || n.element != nil)
}

func (n *node) clearingProperties() Document {
	document, _ := parseJSON([]byte(n.Clear)) // made by the generator
	properties, _ := document.(Document)
	return properties
}

// clearedTo is the value that the API has once the argument is removed, if the mapping or the spec says.
func (n *node) clearedTo() value {
	literal := n.clearingProperties()[n.Wire]
	if n.Clear == "" {
		literal, _ = parseJSON([]byte(n.APIDefault))
	}
	return decode(n, literal)
}

func (d *drafter) attempt(n *node, where spot, ways []clearing) removal {
	r := removal{at: where.at, node: n, ways: ways[min(d.attempts[where.at], len(ways)-1):]}
	d.removals = append(d.removals, r)
	return r
}

// removesByNull records that members of n are removed, and reports whether the body has null for them.
func (d *drafter) removesByNull(n *node, where spot) bool {
	return where.merged && d.attempt(n, where, []clearing{clearByNull, clearByOmission}).way() == clearByNull
}

// clear puts into members what removes an argument.
func (d *drafter) clear(n *node, v versions, where spot, members Document) {
	switch d.attempt(n, where, waysToClear(n, where.merged)).way() {
	case clearAsMapped:
		maps.Copy(members, n.clearingProperties())
	case clearToDefault:
		members[n.Wire], _ = parseJSON([]byte(n.APIDefault))
		if where.merged {
			addNulls(members[n.Wire], encode(n, v.prior, anyUpdate))
		}
	case clearByNull:
		members[n.Wire] = nil
	case clearToEmpty:
		members[n.Wire] = encode(n, zeroOf(n), anyUpdate)
	case leaveAsItIs:
		if document, sent := d.repeated(n, versions{before: v.before}, where); sent && !where.merged {
			members[n.Wire] = document
		}
	}
}

// onlyRemoving narrows a plan to one of its removals. All else then goes out as the API has it.
func onlyRemoving(root *node, planned value, only place) value {
	return rewrite(root, planned, "", func(_ *node, v value, at place) value {
		switch {
		case at == only:
			v.changed = true
		case v.cleared:
			return unknown
		default:
			v.changed = false
		}
		return v
	})
}

func containsPlace(places []place, at place) bool { return slices.Contains(places, at) }
