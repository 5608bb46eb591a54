package upgrade

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// everyMember stands, in a change's path, for each member of a collection.
const everyMember = "*"

// applyChange changes state in place. Its errors name the place but never the
// value, which may be a secret.
func applyChange(state map[string]any, change description.StateChange) error {
	at := strings.Split(change.At, ".")
	edit := func(value any) (any, error) { return convertStored(value, change.Do) }
	if change.Do == description.Rename || change.Do == description.Remove {
		name := at[len(at)-1]
		at = at[:len(at)-1]
		edit = func(value any) (any, error) {
			object, _ := value.(map[string]any)
			if member, stored := object[name]; stored && change.Do == description.Rename {
				object[change.To] = member
			}
			delete(object, name)
			return value, nil
		}
	}
	if change.Do == description.Move {
		from := at[topOf(at):]
		at = at[:topOf(at)]
		edit = func(value any) (any, error) { return moveStored(value, from, change.To), nil }
	}
	_, err := changeStored(state, at, "", edit)
	return err
}

// changeStored replaces each value that is not null at the end of a path.
func changeStored(value any, at []string, place string, change func(any) (any, error)) (any, error) {
	if value == nil {
		return nil, nil
	}
	if len(at) == 0 {
		changed, err := change(value)
		if err != nil {
			return nil, fmt.Errorf("%s %w", strings.TrimPrefix(place, "."), err)
		}
		return changed, nil
	}
	var err error
	switch container := value.(type) {
	case []any:
		for i, member := range container {
			if container[i], err = changeStored(member, at[1:], fmt.Sprintf("%s[%d]", place, i), change); err != nil {
				return nil, err
			}
		}
	case map[string]any:
		for key, member := range container {
			if at[0] != everyMember && at[0] != key {
				continue
			}
			if container[key], err = changeStored(member, at[1:], place+"."+key, change); err != nil {
				return nil, err
			}
		}
	}
	return value, nil
}

func convertStored(value any, conversion description.Conversion) (any, error) {
	switch conversion {
	case description.ToString:
		return storedText(value)
	case description.ToNumber, description.ToInteger:
		return storedNumber(value, conversion == description.ToInteger)
	case description.ToBool:
		if text, _ := storedText(value); text == "true" || text == "false" {
			return text == "true", nil
		}
		return nil, errors.New("is neither true nor false")
	case description.ToJSON:
		text, err := json.Marshal(value)
		return string(text), err
	case description.FromJSON:
		return storedJSON(value)
	case description.Wrap, description.ToBlock:
		return []any{value}, nil
	case description.Unwrap, description.FromBlock:
		return onlyMember(value)
	case description.ToSet:
		return value, checkNoRepeats(value)
	case description.ToList:
		return value, nil
	}
	return nil, fmt.Errorf("needs the unknown conversion %q", conversion)
}

func storedText(value any) (string, error) {
	switch scalar := value.(type) {
	case string:
		return scalar, nil
	case json.Number:
		return scalar.String(), nil
	case bool:
		return strconv.FormatBool(scalar), nil
	}
	return "", errors.New("is not a single value")
}

// storedNumber takes only JSON's spelling of a number, so "007" is an error
// and does not lose its zeros.
func storedNumber(value any, whole bool) (any, error) {
	text, err := storedText(value)
	if err != nil {
		return nil, err
	}
	number, _, err := big.ParseFloat(text, 10, 512, big.ToNearestEven)
	switch {
	case err != nil || !json.Valid([]byte(text)):
		return nil, errors.New("is not a number")
	case whole && !number.IsInt():
		return nil, errors.New("is not a whole number")
	}
	return json.Number(text), nil
}

func storedJSON(value any) (any, error) {
	text, _ := value.(string)
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var decoded any
	if !json.Valid([]byte(text)) || decoder.Decode(&decoded) != nil {
		return nil, errors.New("is not JSON")
	}
	return decoded, nil
}

func onlyMember(value any) (any, error) {
	members, isList := value.([]any)
	switch {
	case !isList:
		return nil, errors.New("is not a list")
	case len(members) > 1:
		return nil, fmt.Errorf("has %d elements, and there is now room for one", len(members))
	case len(members) == 0:
		return nil, nil
	}
	return members[0], nil
}

func checkNoRepeats(value any) error {
	members, _ := value.([]any)
	seen := map[string]bool{}
	for i, member := range members {
		text, err := json.Marshal(member)
		if err != nil {
			return err
		}
		if seen[string(text)] {
			return fmt.Errorf("repeats a value at index %d, which a set cannot hold", i)
		}
		seen[string(text)] = true
	}
	return nil
}
