package infer

import (
	"cmp"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// wish is a block that needs a name. Its words go from the most general to its own.
type wish struct {
	name  *string
	words []string
	// longer are the names that it takes in turn, if another block wants the same words.
	longer []string
	// omitted counts the parts of its path that the words leave out. The rival with the fewest wins.
	omitted int
}

// number says how a name ends.
type number uint8

const (
	asWritten number = iota
	one
	many
)

// segment is a fixed part of a path, with the parameter that follows it, if any.
type segment struct {
	words []string
	param string
	// verb is the word that a segment such as CreateBucket started with.
	verb string
	// spare marks one that is in a name only to tell it from another.
	spare bool
}

var (
	pathPart     = regexp.MustCompile(`\{[^{}]*\}|[^/:.{}]+`)
	versionWord  = regexp.MustCompile(`^(v\d+([a-z]+\d*)*(_\d+)*|\d+(_\d+)*)$`)
	routingWords = strings.Fields("api apis rest json")
	// leadingVerbs say what a call does to the noun after them, and trailingVerbs are whole segments.
	leadingVerbs  = strings.Fields("get list describe create add update delete remove set put allow grant revoke generate issue renew attach assign")
	trailingVerbs = strings.Fields("get show info inspect list describe create new add update delete remove generate issue reveal")
	verbNouns     = map[string]string{"attach": "attachment", "assign": "assignment", "bind": "binding", "associate": "association"}
	// groupWords head several kinds of object, and keep their plural.
	groupWords = strings.Fields("settings actions extras")
	// scopeWords name what objects of all kinds live in.
	scopeWords = strings.Fields("project zone region location namespace tenant account organization org subscription resource_group workspace datacenter")
)

// segments reads a path. The parameter in /auth/{ldap_mount_path} is a word too, since it says what is mounted there.
func segments(path string) (found []segment, version string) {
	for _, part := range pathPart.FindAllString(shape.Slashed(path), -1) {
		words := shape.Words(part)
		whole := strings.Join(words, "_")
		mounted, _, isMount := strings.Cut(whole+"_", "_mount_")
		switch {
		case part[0] == '{' && isMount:
			found = append(found, segment{words: shape.Words(mounted)})
		case part[0] == '{':
			if len(found) > 0 {
				found[len(found)-1].param = cmp.Or(whole, "id")
			}
		case versionWord.MatchString(whole):
			version = strings.TrimPrefix(version+"_"+whole, "_")
			for i := range found {
				found[i].spare = found[i].param == ""
			}
		case whole != "" && !slices.Contains(routingWords, whole):
			found = append(found, withoutVerb(words))
		}
	}
	return found, version
}

// withoutVerb makes "bucket" of GetBucketInfo.
func withoutVerb(words []string) segment {
	if len(words) == 1 || !slices.Contains(leadingVerbs, words[0]) || words[0] == "issue" || words[0] == "allow" && strings.HasPrefix(words[1], "list") {
		return segment{words: words}
	}
	s := segment{verb: words[0], words: words[1:]}
	if len(s.words) > 1 && slices.Contains([]string{"info", "details"}, shape.Last(s.words)) {
		s.words = s.words[:len(s.words)-1]
	}
	return s
}

// selector is "name" for the segment in /users/name/{name} or /users/by-name/{user}, and otherwise "".
func (s segment) selector() string {
	key, by := strings.CutPrefix(strings.Join(s.words, "_"), "by_")
	if s.param != "" && (by || (shape.ID(key) || key == "name") && strings.HasSuffix(s.param, key)) {
		return key
	}
	return ""
}

func (s segment) isVerb() bool {
	return len(s.words) == 1 && slices.Contains(trailingVerbs, s.words[0]) && (s.words[0] != "issue" || s.param == "")
}

// subject is the segments that say what a path is about, and the key of a path such as /users/name/{name}.
func (in *inferrer) subject(path string) (found []segment, key, version string) {
	all, version := segments(path)
	named := false
	for i, s := range all {
		whole, isLast := strings.Join(s.words, "_"), i == len(all)-1
		selector := s.selector()
		switch {
		case i > 0 && selector != "":
			found[len(found)-1].param = s.param
			if !shape.ID(selector) {
				key = selector
			}
			continue
		case isLast && named && s.isVerb():
			found[len(found)-1].verb = whole
			continue
		case isLast && verbNouns[whole] != "":
			s.words = []string{verbNouns[whole]}
		case !isLast && !named:
			s.spare = s.spare || i < in.sharedStart(all) || in.saysLittle(s, all[i+1])
		}
		named = named || !s.spare
		found = append(found, s)
	}
	return found, key, version
}

// sharedStart counts the first segments of a path that are those of every resource, or of every path where there are few.
func (in *inferrer) sharedStart(own []segment) int {
	const several = 3
	if in.prefix == nil {
		var paths []string
		for _, r := range in.resources {
			paths = append(paths, r.place)
		}
		if len(paths) < several {
			paths = slices.Collect(maps.Keys(in.byTemplate))
		}
		in.prefix, _ = segments(paths[0])
		for _, path := range paths {
			other, _ := segments(path)
			in.prefix = in.prefix[:commonSegments(in.prefix, other[:max(0, len(other)-1)])]
		}
		if i := slices.IndexFunc(in.prefix, func(s segment) bool { return shape.Singular(shape.Last(s.words)) != shape.Last(s.words) }); i >= 0 && len(in.resources) < several {
			in.prefix = in.prefix[:i] // a collection, which more resources will not share
		}
		in.prefix = append([]segment{}, in.prefix...)
	}
	return commonSegments(in.prefix, own)
}

func commonSegments(a, b []segment) (n int) {
	for n < min(len(a), len(b)) && slices.Equal(a[n].words, b[n].words) && a[n].param+b[n].param == "" {
		n++
	}
	return n
}

// saysLittle is true of a scope, unless it is one of several things that the API manages, and of the service before a verb.
func (in *inferrer) saysLittle(s, next segment) bool {
	noun := shape.Singular(strings.Join(s.words, "_"))
	if s.param == "" {
		return s.words[0] == "sys" || shape.Last(s.words) == "service" && next.verb != ""
	}
	if !slices.Contains(scopeWords, noun) {
		return false
	}
	written := strings.Join(s.words, "_")
	if _, isKnown := in.littleSaid[written]; !isKnown {
		in.littleSaid[written] = in.isMereScope(written, noun)
	}
	return in.littleSaid[written]
}

func (in *inferrer) isMereScope(written, noun string) bool {
	managed, within, start := false, 0, shape.Fold(written)+"0"
	for template, methods := range in.byTemplate {
		if strings.Contains(shape.Fold(strings.ReplaceAll(template, "{}", "0")), start) {
			within++
			writes := methods[http.MethodDelete] != nil || methods[http.MethodPatch] != nil || methods[http.MethodPut] != nil
			managed = managed || writes && strings.HasSuffix(template, "{}") && shape.Noun(template) == noun
		}
	}
	return !managed || within > 10 && 5*within >= 4*len(in.byTemplate)
}

// spell joins segments. Words that the next segment repeats are said once: /dags/{}/dagRuns is "dag_run".
func (in *inferrer) spell(parts []segment, ending number) []string {
	var words []string
	previous := 0
	for i, s := range parts {
		own := slices.Clone(s.words)
		end, isLast := &own[len(own)-1], i == len(parts)-1
		single := in.words.singular(*end)
		if i > 0 && repeats(words[len(words)-previous:], append(slices.Clone(own[:len(own)-1]), single)) {
			words = words[:len(words)-previous]
		} else if i > 0 && shape.Last(words) == own[0] && len(own) > 1 {
			words = words[:len(words)-1]
		}
		switch {
		case isLast && ending == many:
			*end = in.words.plural(*end)
		case s.param != "", isLast && ending == one, !isLast && !slices.Contains(groupWords, *end):
			*end = single
		}
		words, previous = append(words, own...), len(own)
	}
	if words == nil {
		return []string{"root"}
	}
	return words
}

func repeats(before, words []string) bool {
	return strings.Contains("_"+strings.Join(words, "_")+"_", "_"+strings.Join(before, "_")+"_")
}

// wishFor names a block after the path of an operation.
func (in *inferrer) wishFor(name *string, op *api.Operation, ending number) wish {
	return in.wishAt(name, op.Path, op, ending)
}

func (in *inferrer) wishAt(name *string, path string, op *api.Operation, ending number) wish {
	const mostSegments = 4
	all, key, version := in.subject(path)
	needed := slices.DeleteFunc(slices.Clone(all), func(s segment) bool { return s.spare })
	if len(needed) == 0 {
		needed = all
	}
	needed = needed[max(0, len(needed)-mostSegments):]
	w := wish{name: name, words: in.spell(needed, ending), omitted: len(all) - len(needed)}
	short, full := strings.Join(w.words, "_"), strings.Join(in.spell(all, ending), "_")
	if key != "" {
		w.omitted++
		w.longer = append(w.longer, short+"_by_"+key)
	}
	if len(all) > 0 && all[len(all)-1].verb == "info" {
		w.longer = append(w.longer, short+"_info")
	}
	w.longer = append(w.longer, full)
	if version != "" {
		w.longer = append(w.longer, full+"_v"+strings.TrimPrefix(strings.ReplaceAll(version, "_", ""), "v"))
	}
	for _, s := range slices.Backward(all) {
		if s.param != "" {
			w.longer = append(w.longer, full+"_by_"+s.param)
		}
	}
	w.longer = append(w.longer, full+"_"+strings.ToLower(op.Method), strings.Join(shape.Words(op.ID), "_"))
	return w
}

func (in *inferrer) nameResources() {
	var wishes []wish
	for _, r := range in.resources {
		wishes = append(wishes, in.wishAt(&r.name, r.placeAsWritten(), r.create, asWritten))
	}
	grant(wishes)
}

// placeAsWritten undoes the singular in a place that was made from a path such as /CreateAtlas.
func (r *resource) placeAsWritten() string {
	name := verbPathOf(r.create)
	for _, word := range shape.Words(r.create.Path) {
		if stem := shape.Singular(word); name.place == r.place && stem == shape.Last(shape.Words(name.noun)) {
			return strings.TrimSuffix(r.place, stem+"/{}") + word + "/{}"
		}
	}
	return r.place
}

// choices are the names that a wish would take, the best first.
func (w wish) choices() []string {
	var names []string
	for _, name := range append([]string{strings.Join(slices.Compact(slices.Clone(w.words)), "_")}, w.longer...) {
		name = shape.Snake(strings.TrimPrefix(name[max(0, len(name)-100):], "_"))
		if name != "unnamed" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// tiesWithAny is true of /compute/v1/instances beside /sql/v1/instances, where neither should be the plain "instance".
func (w wish) tiesWithAny(withSameWords []wish) bool {
	return w.omitted > 0 && slices.ContainsFunc(withSameWords, func(rival wish) bool {
		return rival.omitted == w.omitted && len(rival.longer) > 0 && rival.longer[0] != w.longer[0]
	})
}

// grant gives each wish its first choice that is free, and that no rival has a better claim to. One that already has a name keeps it.
func grant(wishes []wish) {
	taken, rivals := map[string]bool{}, map[string][]wish{}
	for _, w := range wishes {
		taken[*w.name], rivals[strings.Join(w.words, " ")] = true, append(rivals[strings.Join(w.words, " ")], w)
	}
	ranked := slices.Clone(wishes)
	slices.SortStableFunc(ranked, func(a, b wish) int { return a.omitted - b.omitted })
	for round, more := 0, true; more; round++ {
		more = false
		for _, w := range ranked {
			if choices := w.choices(); *w.name == "" && round < len(choices) {
				more = true
				if !taken[choices[round]] && (round > 0 || !w.tiesWithAny(rivals[strings.Join(w.words, " ")])) {
					*w.name, taken[choices[round]] = choices[round], true
				}
			}
		}
	}
	for _, w := range ranked {
		for name := shape.Snake("other_" + strings.Join(w.words, "_")); *w.name == ""; name = "other_" + name {
			if !taken[name] {
				*w.name, taken[name] = name, true
			}
		}
	}
}
