package upgrade

import (
	"bytes"
	"encoding/json"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Upgrade turns stored state of version From into version From+1.
type Upgrade struct {
	From  int64
	Steps []description.StateChange

	convert func(state map[string]any) error
}

// State runs upgrades on stored state.
func State(upgrades []Upgrade, stored []byte) ([]byte, error) {
	var state map[string]any
	decoder := json.NewDecoder(bytes.NewReader(stored))
	decoder.UseNumber()
	if err := decoder.Decode(&state); err != nil {
		return nil, err
	}
	for _, upgrade := range upgrades {
		if err := upgrade.apply(state); err != nil {
			return nil, err
		}
	}
	return json.Marshal(state)
}

// Between orders the upgrades by version, each overlay's after the generated one.
func Between(all []Upgrade, from, to int64) []Upgrade {
	var upgrades []Upgrade
	for version := from; version < to; version++ {
		for _, upgrade := range all {
			if upgrade.From == version {
				upgrades = append(upgrades, upgrade)
			}
		}
	}
	return upgrades
}

func (u Upgrade) apply(state map[string]any) error {
	for _, change := range u.Steps {
		if err := applyChange(state, change); err != nil {
			return err
		}
	}
	if u.convert == nil {
		return nil
	}
	return u.convert(state)
}

// Path translates a path such as rules[0].name through upgrades.
// It returns "" for a path that no longer exists.
func Path(upgrades []Upgrade, path string) string {
	parts := splitStoredPath(path)
	for _, upgrade := range upgrades {
		for _, change := range upgrade.Steps {
			parts = parts.after(change)
		}
	}
	return parts.String()
}

// ByOverlay makes the upgrade that an overlay's function carries out.
func ByOverlay(from int64, convert func(state map[string]any) error) Upgrade {
	return Upgrade{From: from, convert: convert}
}

// IsByOverlay reports whether an upgrade is an overlay's function.
func IsByOverlay(u Upgrade) bool { return u.convert != nil }
