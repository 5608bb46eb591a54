package sample

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// Telling has the paths at which a readable configuration has a value that means something: one that the spec gives, or
// that is usual for its kind. Elsewhere it has a stand-in, such as "example" or 1.
func Telling(b *description.Block, include func(path string, a *description.Attribute) bool) map[string]bool {
	g := newInventor(Options{Include: include, Readable: true})
	g.arguments(b)
	return g.telling
}

// tells reports whether an attribute would get a telling value, and leaves no trace of the trial.
func (g *inventor) tells(a *description.Attribute, path string) bool {
	trial := newInventor(g.Options)
	trial.block = g.block
	trial.value(a, path, nil, 0)
	return trial.telling[path]
}

// readable takes the first telling value that fits. Without one, it gives a stand-in or cty.NilVal.
func (g *inventor) readable(a *description.Attribute, path string, example json.RawMessage) (value cty.Value, tells bool) {
	name := lastName(path)
	if holdsJSON(a, example) {
		value = document(a, example, 0)
		return value, !slices.Contains([]string{"{}", "[]", document(&description.Attribute{}, nil, 0).AsString()}, value.AsString())
	}
	candidates := slices.DeleteFunc(statedValues(a, example), func(text string) bool {
		return text == "string" || len(a.Limits.OneOf) > 0 && placeholder.MatchString(text)
	})
	switch {
	case len(a.Limits.OneOf) > 0:
		candidates = append(candidates, meaningful(a.Limits.OneOf)...)
	case a.Type == description.Bool && len(candidates) == 0:
		// The deeper a switch lies, the fewer users turn it on.
		isSafe := !drastic.MatchString(name)
		return cty.BoolVal(isSafe), isSafe && strings.Count(path, ".") < 2
	case a.Type == description.String:
		candidates = slices.Concat(candidates, quoted(a.Description), g.usualTexts(a, path))
	default:
		candidates = slices.Concat(candidates, expiries(a, name, nil, 0), g.usualNumbers(a, name))
	}
	for _, text := range candidates {
		if value, fits := Fitting(a, text); fits {
			return value, true
		}
	}
	return cty.NilVal, false
}

var (
	// drastic matches a switch that nobody should turn on by copying an example.
	drastic = regexp.MustCompile(`(^|_)(insecure|unsafe|skip|ignore|disabled?|force|protect(ed|ion)?|lock(ed)?|\w*admin|superuser|privileged|public|anonymous|` +
		`default|primary|paused|suspended|archived|deleted?|purge|overr?(ride|write)|read_only|dry_run)(_|$)`)
	// offered matches the first value that a description quotes as an example or as a choice.
	offered = regexp.MustCompile(`(?i)(?:\be\.?g\.?|\bexample(?: is)?|\bex:|\bsuch as|\bone of|\bvalues? (?:are|is|can be|include)|\b(?:values|options):|\bcan be|` +
		`\bdefault(?:s to|(?: \w+)? is|:))[\s:,(\[]*(?:"([^"\s][^"\n]*)"|'([^'\s][^'\n]*)'|` + "`\"?([^`\"\\s][^`\"\n]*)\"?`)")
	// listedChoices matches the first of several that it lists without quotes.
	listedChoices = regexp.MustCompile(`(?i)\b(?:valid|possible|allowed|supported) \w+(?: are:?|:) +([\w-]+)(?:, | or | and )`)
	// notAValue matches a template, an abbreviation, or a value that stands for none.
	notAValue = regexp.MustCompile(`[<{]\w[\w -]*[>}]|\.\.\.|…|^(null|\{\}|\[\])$`)
)

func quoted(about string) (values []string) {
	for _, found := range slices.Concat(offered.FindAllStringSubmatch(about, -1), listedChoices.FindAllStringSubmatch(about, -1)) {
		if text := strings.Join(found[1:], ""); !notAValue.MatchString(text) {
			values = append(values, text)
		}
	}
	return values
}

// usualValue is for attributes with some name. about has to match their description, name, format or block's name.
type usualValue struct {
	name, about *regexp.Regexp
	values      []string
}

func usual(name, about string, values ...string) usualValue {
	return usualValue{regexp.MustCompile(`(^|_)(` + name + `)$`), regexp.MustCompile(`(?i)` + about), values}
}

func (g *inventor) usualValues(table []usualValue, a *description.Attribute, name string) (values []string, found bool) {
	for _, u := range table {
		if u.name.MatchString(name) && u.about.MatchString(a.Description+" "+strings.ReplaceAll(g.block+" "+name+" "+a.Format, "_", " ")) {
			return u.values, true
		}
	}
	return nil, false
}

var textsByName = []usualValue{
	usual(`(net|subnet_?|network_)mask`, ``, "255.255.255.0"),
	usual(`(end|last|max)_(ip|address)|(ip|range)_end`, `\bip(v4)?\b`, "192.0.2.200"),
	usual(`(gateway|router)s?(_ip|_address)?`, `\bip(v4)?\b`, "192.0.2.1"),
	usual(`public_key|authorized_keys?`, `\bssh\b|authorized`, "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA user@example.com"),
	usual(`domain|name`, `^(the )?(dns )?domain name\b`, "example.com"),
}

// documentationRanges are handed out in turn, since two ranges of one object seldom may overlap.
var documentationRanges = []string{"192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24"}

var (
	start = regexp.MustCompile(`(^|_)(starts?|not_before|valid_from)(_|$)`)
	sixth = regexp.MustCompile(`ip_?v?6`)
)

func (g *inventor) usualTexts(a *description.Attribute, path string) []string {
	name := lastName(path)
	if values, found := g.usualValues(textsByName, a, name); found {
		return values
	}
	kind := kindOf(a, name)
	switch kind {
	case "ipv4", "ip":
		return []string{"192.0.2.10"}
	case "ipv6":
		return []string{"2001:db8::10"}
	case "cidr":
		return []string{g.nextRange(path)}
	case "date", "date-time":
		// Other moments are mostly the server's own records.
		if !ending.MatchString(name) && !start.MatchString(name) {
			return nil
		}
	case "uuid", "uuid4", "guid", "version", "byte", "bytes", "base64", "int32", "int64", "uint32", "uint64":
		return nil
	case "":
		return formsWithinLimits(a, name)
	}
	return ofKind(kind, name, 0)
}

func (g *inventor) nextRange(path string) string {
	if sixth.MatchString(lastName(path)) {
		return "2001:db8::/64"
	}
	if !slices.Contains(g.ranges, path) {
		g.ranges = append(g.ranges, path)
	}
	return documentationRanges[slices.Index(g.ranges, path)%len(documentationRanges)]
}

// formsWithinLimits serves an attribute whose limits refuse a plain word, and so hint at its kind.
func formsWithinLimits(a *description.Attribute, name string) []string {
	if _, takesWord := Fitting(a, "example"); takesWord {
		return nil
	}
	var forms []string
	if strings.HasSuffix("_"+name, "_time") {
		forms = []string{"03:00:00", "03:00"}
	}
	if _, takesDigits := Fitting(a, "60"); a.Limits.Pattern != "" && !takesDigits {
		forms = append(forms, "60s")
	}
	return forms
}

var numbersByName = []usualValue{
	usual(`ports?(_from|_to|_range_min|_range_max)?`, ``, "443", "8443"),
	usual(`ttl|timeout|interval|ms|millis|milliseconds`, `milli|\bms\b`, "30000"),
	usual(`ttl`, ``, "3600", "300"),
	usual(`timeout`, `second`, "10", "60"),
	usual(`interval|seconds|secs`, `sec`, "30", "300"),
	usual(`size|disk|storage|gb|gib`, `\bgi?b\b|gigabytes`, "20", "100"),
	usual(`size|bytes`, `\bbytes\b`, "10737418240", "1048576"),
	usual(`replicas|retries`, ``, "2"),
	usual(`count`, ``, "1"),
	usual(`priority|weight`, ``, "10"),
	usual(`days`, ``, "7"),
	usual(`hour`, ``, "3"),
	usual(`minute`, ``, "30"),
}

// usualNumbers ends with the least that is allowed, unless that only says "positive".
func (g *inventor) usualNumbers(a *description.Attribute, name string) []string {
	values, _ := g.usualValues(numbersByName, a, name)
	if least, ok := rational(a.Limits.Min); ok && least.Sign() > 0 && a.Limits.Min != "1" {
		return append(slices.Clone(values), a.Limits.Min)
	}
	return values
}
