package load

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/source"
)

var methods = []string{
	http.MethodGet, http.MethodPut, http.MethodPost, http.MethodDelete,
	http.MethodPatch, http.MethodHead, http.MethodOptions, http.MethodTrace, "QUERY",
}

func (l *loader) paths() {
	var lost defects
	for _, path := range l.follow(l.root.Get("paths"), &lost).Entries() {
		if strings.HasPrefix(path.Key.Text, "x-") {
			continue
		}
		var shared defects
		if path.Repeated {
			lost.warnf(path.Key, "%s is listed twice, and only this entry is read; join the two", path.Key.Text)
		}
		item := l.follow(path.Value, &shared)
		if item == nil {
			lost = append(lost, shared...)
		}
		for _, m := range item.Entries() {
			if slices.Contains(methods, strings.ToUpper(m.Key.Text)) {
				l.spec.Operations = append(l.spec.Operations, l.operation(path.Key, item, m, slices.Clone(shared)))
			}
		}
		for _, m := range l.get(item, "additionalOperations").Entries() {
			l.spec.Operations = append(l.spec.Operations, l.operation(path.Key, item, m, slices.Clone(shared)))
		}
	}
	// Nothing can map these paths, so they never stop a run, but the user must
	// learn why they are missing.
	for _, d := range lost {
		d.Warning = true
		l.spec.Warnings = append(l.spec.Warnings, d)
	}
}

func (l *loader) operation(path, item *source.Node, method source.Member, d defects) *api.Operation {
	n := l.follow(method.Value, &d)
	op := &api.Operation{
		Pos: method.Key.Pos(), Method: strings.ToUpper(method.Key.Text), WrittenPath: path.Text,
		ID: l.text(n, "operationId"), Summary: l.text(n, "summary"), Description: l.text(n, "description"),
		Deprecated: isTrue(n.Get("deprecated")),
		Written:    api.Written{Root: l.root, Item: item, Operation: n, Target: l.exactly},
	}
	if method.Repeated {
		d.warnf(method.Key, "%s is listed twice, and only this entry is read; remove one", method.Key.Text)
	}
	for _, tag := range oneOrMany(l.get(n, "tags")) {
		if name := l.follow(tag, new(defects)).Scalar(); name != "" {
			op.Tags = append(op.Tags, l.tag(name))
		}
	}
	params := l.parameters(item, n, &d)
	op.Path, op.Params = l.bindPath(path, l.outsideBody(params, &d), &d)
	op.Body = l.requestBody(op, n, params, &d)
	l.responses(op, n, &d)
	op.Server, op.Security = l.ownServer(item, n), l.requirements(n)
	op.Anonymous = l.get(n, "security") != nil && len(slices.Concat(op.Security...)) == 0
	op.Defects = d
	return op
}

// responses fills in what the operation answers when it succeeds.
func (l *loader) responses(op *api.Operation, n *source.Node, d *defects) {
	all := l.follow(n.Get("responses"), d)
	op.Statuses = map[int]api.Answer{}
	for _, m := range all.Entries() {
		if status, err := strconv.Atoi(m.Key.Text); err == nil {
			response := l.follow(m.Value, new(defects))
			types := l.get(response, "content").Entries()
			op.Statuses[status] = api.Answer{Description: l.text(response, "description"), Plain: len(types) == 1 && strings.HasPrefix(types[0].Key.Text, "text/plain")}
		}
	}
	successes := slices.DeleteFunc(slices.Clone(all.Entries()), func(m source.Member) bool { return successStatus(m.Key.Text) == 0 })
	slices.SortStableFunc(successes, func(a, b source.Member) int { return precedence(a.Key.Text) - precedence(b.Key.Text) })
	for _, m := range successes {
		if op.Status == 0 {
			op.Status = successStatus(m.Key.Text)
		}
		if op.Response != nil {
			d = new(defects) // a further response adds only headers
		}
		response := l.follow(m.Value, d)
		for _, header := range l.get(response, "headers").Entries() {
			if !slices.Contains(op.ResponseHeaders, header.Key.Text) {
				op.ResponseHeaders = append(op.ResponseHeaders, header.Key.Text)
			}
		}
		op.Links = append(op.Links, l.links(response)...)
		if op.Response == nil && successStatus(m.Key.Text) != http.StatusNoContent {
			op.Response = l.body(response, l.inherited(n, "produces"), d)
		}
	}
	if len(successes) == 0 {
		// "default" is then the success, unless it is plainly the failure.
		response := l.follow(all.Get("default"), d)
		if body := l.body(response, l.inherited(n, "produces"), d); body != nil && !namesFailure(body.Schema.Name+" "+l.text(response, "description")) {
			op.Response = body
		}
	}
}

// successStatus returns the code of a 2xx key, and otherwise 0.
func successStatus(key string) int {
	if strings.EqualFold(key, "2XX") {
		return http.StatusOK
	}
	if len(key) != 3 || key[0] != '2' || strings.Trim(key, "0123456789") != "" {
		return 0
	}
	return http.StatusOK + 10*int(key[1]-'0') + int(key[2]-'0')
}

// precedence puts the range after each code that can have a body.
func precedence(key string) int {
	switch {
	case strings.EqualFold(key, "2XX"):
		return http.StatusMultipleChoices
	case successStatus(key) == http.StatusNoContent:
		return http.StatusMultipleChoices + 1
	}
	return successStatus(key)
}

func namesFailure(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{"error", "problem", "fail"}, func(word string) bool { return strings.Contains(text, word) })
}

// inherited returns an operation's setting, or else the whole spec's.
func (l *loader) inherited(operation *source.Node, key string) *source.Node {
	if own := l.get(operation, key); own != nil {
		return own
	}
	return l.get(l.root, key)
}

func (l *loader) tag(name string) api.Tag {
	all := l.root.Get("tags").Elements()
	find := func(name string) *source.Node {
		if i := slices.IndexFunc(all, func(tag *source.Node) bool { return tag.Get("name").Scalar() == name }); i >= 0 {
			return all[i]
		}
		return nil
	}
	own := find(name)
	outer := own
	for range all { // parents may form a cycle
		parent := outer.Get("parent").Scalar()
		if parent == "" || find(parent) == nil {
			break
		}
		outer = find(parent)
	}
	return api.Tag{Name: name, Description: own.Get("description").Scalar(), Group: cmp.Or(outer.Get("name").Scalar(), name),
		Heading: cmp.Or(outer.Get("x-displayName").Scalar(), outer.Get("x-display-name").Scalar())}
}
