package faults

import (
	"fmt"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// neighbours has the calls that could harm what lies beside their own value.
func neighbours(l *lab) {
	l.part("paged-array", pagedArray)
	l.part("array-in-an-envelope", arrayInEnvelope)
	l.part("text-like-a-mask", textLikeMask)
	l.part("renamed-element", renamedElement)
	l.part("tag-of-a-part", tagOfPart)
	l.part("secret-under-another-name", secretUnderAnotherName)
	l.part("answer-is-the-parent", answerIsParent)
	l.part("lagging-array", laggingArray)
	l.part("delete-left-out", deleteLeftOut)
	l.part("changed-member", changedMember)
}

func pagedArray(l *lab) {
	l.api.Change("/paged", `{"rules": [{"name": "x"}, {"name": "y"}]}`)
	l.api.On("GET", func(r request, _ func() answer) answer {
		rules := l.api.Get("/paged")["rules"].([]any)
		if strings.Contains(r.Target, "after=1") {
			return success(object{"rules": rules[1:]})
		}
		return success(object{"rules": rules[:1], "next": "1"})
	})
	l.configure(resource("lab_paged_rule.a", `name = "a"`)).attemptApply()
	l.expectHeld("/paged", `{"rules": [{"name": "x"}, {"name": "y"}, {"name": "a"}]}`)
	l.Destroy()
	l.expectHeld("/paged", `{"rules": [{"name": "x"}, {"name": "y"}]}`)
}

func arrayInEnvelope(l *lab) {
	for _, at := range []string{"/wrapped", "/rewrapped"} {
		l.api.Change(at, `{"id": "w", "title": "kept", "rules": [{"name": "x"}]}`)
	}
	l.api.On("GET /rewrapped", wraps("data"))
	l.api.On("PUT", func(r request, _ func() answer) answer {
		l.api.Put(r.Path, r.Body["wall"].(object))
		return done
	})
	l.configure(resource("lab_wrapped_rule.a", `name = "a"`), resource("lab_rewrapped_rule.a", `name = "a"`)).Apply()
	for _, at := range []string{"/wrapped", "/rewrapped"} {
		l.expectHeld(at, `{"title": "kept", "rules": [{"name": "x"}, {"name": "a"}]}`)
	}
}

func textLikeMask(l *lab) {
	// Only a secret is masked so.
	const theirs = `{"name": "x", "note": "a *** b", "sortKey": "eu...west"}`
	l.api.Change("/wall", `{"rules": [`+theirs+`]}`)
	l.configure(resource("lab_rule.a", `name = "a"`)).Apply()
	l.expectHeld("/wall", `{"rules": [`+theirs+`, {"name": "a"}]}`)

	// The element that goes takes its own mask along.
	l.api.Change("/wall", `{"rules": [{"name": "x", "credentials": {"user": "u", "password": "***"}}, {"name": "a", "token": "***"}]}`)
	l.expectError(l.expectWrites(func() string { return l.attemptApply("-destroy") }), "would drop password, which", "keeps_secrets")
}

func renamedElement(l *lab) {
	l.api.Change("/wall", `{"rules": [{"name": "x", "port": 9}]}`)
	l.configure(resource("lab_rule.a", `name = "a"`, "port = 1")).Apply()
	l.expectError(l.configure(resource("lab_rule.a", `name = "x"`, "port = 1")).attemptApply(), "exists already")
	l.Destroy()
	l.expectHeld("/wall", `{"rules": [{"name": "x", "port": 9}]}`)
}

// tagOfPart gives the object and its part an entity tag each.
func tagOfPart(l *lab) {
	tag := func(at string) string { return fmt.Sprintf(`"%x"`, encode(l.api.Get(at))) }
	l.api.On("GET", func(r request, next func() answer) answer {
		a := next()
		a.Header = http.Header{"Etag": {tag(r.Path)}}
		return a
	})
	l.api.On("PUT", func(r request, _ func() answer) answer {
		if sent := r.Header.Get("If-Match"); (sent != "" || l.api.Get(r.Path) != nil) && sent != tag(r.Path) {
			return failure(http.StatusPreconditionFailed, "stale")
		}
		return l.api.Save(r.Path, r.Body)
	})
	for _, keep := range []string{"1", "2"} {
		l.configure(resource("lab_host.a", "policy = { keep = "+keep+" }")).attemptApply()
		l.expectHeld("/hosts/1/policy", `{"keep": `+keep+`}`)
	}
}

func secretUnderAnotherName(l *lab) {
	l.api.On("GET|POST /hosts$", shows(func(shown object) { delete(shown, "pin"); delete(shown, "password") }))
	l.configure(resource("lab_host.a", "pin = 1", `password = "first"`)).Apply()
	l.Env = append(l.Env, "TF_LOG_PROVIDER=TRACE", "LAB_LOG_VALUES=1", "TF_LOG_PATH="+filepath.Join(l.Dir, "log"))
	l.configure(resource("lab_host.a", "pin = 739", `password = "q7"`)).Apply()
	log := l.ReadFile("log")
	acctest.Contains(l.t, log, "digits")
	for line := range strings.SplitSeq(log, "\n") {
		if strings.Contains(line, "digits") {
			acctest.Lacks(l.t, line, ":739", "q7")
		}
	}
}

func changedMember(l *lab) {
	l.api.On("/labels/", func(r request, _ func() answer) answer {
		labels, _ := l.api.Get("/hosts/1")["labels"].([]any)
		labels = slices.DeleteFunc(labels, func(label any) bool { return label.(object)["name"] == path.Base(r.Path) })
		if r.Method == http.MethodPut {
			labels = append(labels, r.Body)
		}
		l.api.Change("/hosts/1", encode(object{"labels": labels}))
		return done
	})
	l.configure(resource("lab_host.a", `labels = [{ name = "env", value = "one" }, { name = "old", value = "two" }]`)).Apply()
	l.configure(resource("lab_host.a", `labels = [{ name = "env", value = "two" }]`)).Apply()
	l.expectHeld("/hosts/1", `{"id": "1", "labels": [{"name": "env", "value": "two"}]}`)
}

// answerIsParent has the parent's id where a create's answer usually has the object's.
func answerIsParent(l *lab) {
	l.api.Change("/records/0", `{"id": "0", "value": "v"}`)
	zone := func() answer { return success(object{"id": "z", "records": l.api.List("/records")}) }
	l.api.On("/zones/z", func(r request, _ func() answer) answer {
		switch r.Method {
		case http.MethodPost:
			id := l.api.NextID("/records")
			l.api.Put("/records/"+id, patched(r.Body, object{"id": id}))
		case http.MethodDelete:
			l.api.Put("/records/"+path.Base(r.Path), nil)
		}
		return zone()
	})
	l.configure(resource("lab_record.a", "count = 2", `zone = "z"`, `value = "v"`)).Converge()
	l.expectObjects("/records/0", "/records/1", "/records/2")
	l.Destroy()
	l.expectObjects("/records/0")
}

// laggingArray would bring the first element back with the write that removes the second.
func laggingArray(l *lab) {
	l.api.Change("/wall", `{"rules": [{"name": "x"}]}`)
	l.api.lags("/wall")
	l.configure(resource("lab_rule.a", "count = 2", `name = "r${count.index}"`)).Converge()
	l.Destroy()
	l.expectHeld("/wall", `{"rules": [{"name": "x"}]}`)
}

func deleteLeftOut(l *lab) {
	l.configure(resource("lab_named_host.a", "count = 2", `name = count.index == 0 ? "n" : null`)).Apply("-parallelism=1")
	l.expectError(l.attemptApply("-destroy"), "still exists", "`when`")
	l.expectState("lab_named_host.a")
	l.expectRequests("DELETE", 1)
}
