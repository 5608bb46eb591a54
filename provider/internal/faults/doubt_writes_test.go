package faults

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

func staleWholeWrite(l *lab) {
	l.part("parent and its elements", parentAndElements)
	l.part("two aliases", twoAliases)
	l.part("element after a 429", func(l *lab) {
		l.api.Change("/projects/p", theirProject)
		l.api.throttlesWhilePortIsAdded()
		l.configure(projectRule("a", 80)).Apply()
		l.expectProject("t", "22", "23", "80")
	})
	l.part("parent after a 429", func(l *lab) {
		applyProject(l)
		l.api.throttlesWhilePortIsAdded()
		l.configure(titledProject("b")).Apply()
		l.expectProject("b", "22", "23")
	})
}

func titledProject(title string) string {
	return resource("lab_project.a", `project = "p"`, fmt.Sprintf("title = %q", title))
}

// applyProject adds the elements of others after the create, which overwrites a singleton.
func applyProject(l *lab) {
	l.api.Change("/projects/p", `{"title": "t"}`)
	l.configure(titledProject("t")).Apply()
	l.api.Change("/projects/p", theirProject)
}

// expectProject takes the ports in the order of their texts, since that of the writes is open.
func (l *lab) expectProject(title string, ports ...string) {
	l.t.Helper()
	held := l.api.Get("/projects/p")
	rules, _ := held["rules"].([]any)
	var got []string
	for _, rule := range rules {
		got = append(got, fmt.Sprint(rule.(object)["port"]))
	}
	slices.Sort(got)
	l.expectList("the ports", got, ports)
	l.expectList("the title and the hooks", []string{fmt.Sprint(held["title"]), encode(held["hooks"])}, []string{title, `[{"name":"theirs"}]`})
}

func (s *server) throttlesWhilePortIsAdded() {
	s.On("PUT", first(1, func(r request, _ func() answer) answer {
		s.Change(r.Path, `{"rules": [{"port": 22}, {"port": 23}]}`)
		return retryAfter(http.StatusTooManyRequests, "1")
	}))
}

func parentAndElements(l *lab) {
	applyProject(l)
	l.configure(titledProject("t"), projectRule("old", 1)).Apply()

	// Unless the provider queues them, the parent's write starts first, and ends after the others have been read back.
	began := false
	l.api.On("PUT", func(r request, next func() answer) answer {
		if r.Body["title"] == "slow" && !began {
			began = true
			l.api.dawdle(3 * time.Second)
		}
		l.api.pause(time.Second, func() bool { return began })
		return next()
	})
	l.configure(titledProject("slow"), projectRule("new", 2)).Apply()
	l.expectProject("slow", "2", "22")
	l.expectState("lab_project.a", "lab_rule.new")
}

// twoAliases has two processes write one array, since Terraform starts one for each provider block.
func twoAliases(l *lab) {
	l.api.Change("/projects/p", theirProject)
	// Unless they queue, the second write is made and read back before the first takes effect, so neither sees the loss.
	l.api.On("PUT", first(1, takes(func(object) {
		l.api.pause(3*time.Second, func() bool { return len(l.api.Requests("PUT")) > 1 })
		l.api.dawdle(time.Second)
	})))
	l.configure(l.providerBlock(`alias = "other"`), projectRule("a", 1), projectRule("b", 2, "provider = lab.other"))
	l.expectNoError(l.attemptApply())
	l.expectProject("t", "1", "2", "22")
	l.expectState("lab_rule.a", "lab_rule.b")
}

const (
	ciphertext   = "ZXNyb2ggdGNlcnJvYw=="
	sealedVolume = `{"name": "old", "note": %q, "passphrase": "correct horse"}`
)

// importVolume configures what Terraform generates for an import. The server stores a passphrase only in the form plain.
func importVolume(l *lab, lines ...string) *lab {
	l.api.Change("/volumes/old", fmt.Sprintf(sealedVolume, "first"))
	l.api.On("PUT", takes(func(body object) {
		given, _ := body["passphrase"].(object)
		body["passphrase"] = l.api.Get("/volumes/old")["passphrase"]
		if text, _ := given["text"].(string); given["form"] == "plain" && text != "" {
			body["passphrase"] = text
		}
	}))
	l.api.On("GET|PUT", shows(func(shown object) { shown["passphrase"] = object{"form": "sealed", "text": ciphertext} }))
	return l.configure(importBlock("lab_volume.old", "old"),
		resource("lab_volume.old", append(lines, `name = "old"`, "passphrase = { form = null, text = null }")...))
}

func updateEchoesUnreadSecret(l *lab) {
	l.part("refused", func(l *lab) {
		l.expectError(importVolume(l).attemptApply(), "keeps_secrets")
		l.expectRequests(writes, 0)
		l.expectHeld("/volumes/old", fmt.Sprintf(sealedVolume, "first"))
	})
	l.part("keeps_secrets", func(l *lab) {
		l.use("keeps")
		importVolume(l, `note = "second"`).Converge()
		acctest.Lacks(l.t, fmt.Sprint(l.api.Requests(writes)), ciphertext)
		l.expectHeld("/volumes/old", fmt.Sprintf(sealedVolume, "second"))
	})
	l.part("normalized and equivalent", func(l *lab) {
		l.use("normalized")
		importVolume(l).Converge()
		l.expectHeld("/volumes/old", fmt.Sprintf(sealedVolume, "first"))
	})
}

func wholeWriteLosesSecrets(l *lab) {
	for name, theirs := range map[string]string{
		"masked neighbour": `{"name": "theirs", "secret": "their-secret"}`,
		"hidden neighbour": `{"name": "theirs", "password": "their-secret"}`,
	} {
		l.part(name, func(l *lab) {
			serveProjectHooks(l.api, theirs)
			l.expectRefusedWrite(projectHook("ours"))
			l.expectHeld("/projects/p", `{"hooks": [`+theirs+`]}`)
			l.expectState()
		})
		l.part(name+" with keeps_secrets", func(l *lab) {
			l.use("keeps")
			serveProjectHooks(l.api, theirs)
			// Like an API that keeps secrets, it stores whatever is sent in place of one.
			l.api.On("PUT", takes(func(body object) {
				hooks := body["hooks"].([]any)
				hooks[0] = patched(decode(theirs), hooks[0].(object))
			}))
			l.expectSettles(projectHook("ours"))
			l.expectHeld("/projects/p", `{"hooks": [`+theirs+`, {"name": "ours"}]}`)
		})
	}
	l.part("two hooks of one configuration", twoHooksWithSecrets)
	for name, config := range map[string]string{"parent": titledProject("t"), "element of another array": projectRule("a", 80)} {
		l.part(name+" beside hooks that no resource has", func(l *lab) {
			const theirs = `{"name": "theirs", "password": "their-secret"}`
			l.use("ignored")
			serveProjectHooks(l.api, theirs)
			l.expectRefusedWrite(config)
			l.expectHeld("/projects/p", `{"hooks": [`+theirs+`]}`)
			l.api.Change("/projects/p", `{"hooks": []}`)
			l.expectSettles(config)
		})
	}
	l.part("update of a parent beside such hooks", func(l *lab) {
		l.use("ignored")
		serveProjectHooks(l.api, "")
		l.expectSettles(titledProject("a"))
		l.api.Change("/projects/p", `{"hooks": [{"name": "theirs", "password": "their-secret"}]}`)
		l.expectRefusedWrite(titledProject("b"))
	})

	const password, webhook = `"password": "from-console"`, `"webhook": "https://u:url-pass@host/x"`
	for name, console := range map[string]string{"unmanaged password": password, "mask inside a text": webhook} {
		l.part(name, func(l *lab) {
			applyAccount(l, account("a"), console)
			l.expectRefusedWrite(account("b"))
			l.expectAccount("a", console)
		})
	}
	l.part("password and text with keeps_secrets", func(l *lab) {
		l.use("keeps")
		expectSecretsKept(l, account("a"), password+", "+webhook, account("b"))
	})

	ignoring := func(text, configured string) string {
		return account(text, fmt.Sprintf("password = %q", configured), ignoringChanges("password"))
	}
	l.part("ignored password", func(l *lab) {
		applyAccount(l, ignoring("a", "first-password"), password)
		l.expectRefusedWrite(ignoring("b", "second-password"))
		l.expectAccount("a", password)
	})
	for _, configured := range []string{"first-password", "second-password"} {
		l.part("ignored "+configured+" with keeps_secrets", func(l *lab) {
			l.use("keeps")
			expectSecretsKept(l, ignoring("a", "first-password"), password, ignoring("b", configured))
		})
	}
}

func (l *lab) expectRefusedWrite(config string) {
	l.t.Helper()
	l.expectError(l.expectWrites(func() string { return l.configure(config).attemptApply() }), "keeps_secrets")
}

func projectHook(name string, lines ...string) string {
	return resource("lab_hook."+name, append(lines, `project = "p"`, fmt.Sprintf("name = %q", name))...)
}

// serveProjectHooks masks each hook's secret, and never returns its password.
func serveProjectHooks(s *server, hooks string) {
	s.Change("/projects/p", `{"hooks": [`+hooks+`]}`)
	s.On("/projects/p", shows(func(shown object) {
		all, _ := shown["hooks"].([]any)
		for _, each := range all {
			member := each.(object)
			delete(member, "password")
			if member["secret"] != nil {
				member["secret"] = "********"
			}
		}
	}))
}

// twoHooksWithSecrets accepts a provider that still knows the first secret, and one that refuses the second hook.
func twoHooksWithSecrets(l *lab) {
	const one, two = `{"name": "one", "secret": "secret-one"}`, `{"name": "two", "secret": "secret-two"}`
	serveProjectHooks(l.api, "")
	output := l.configure(projectHook("one", `secret = "secret-one"`), projectHook("two", `secret = "secret-two"`, "depends_on = [lab_hook.one]")).attemptApply()
	if len(diagnostics(output, "Error")) == 0 {
		l.expectHeld("/projects/p", `{"hooks": [`+one+`, `+two+`]}`)
		l.expectState("lab_hook.one", "lab_hook.two")
		return
	}
	l.expectError(output, "keeps_secrets")
	l.expectHeld("/projects/p", `{"hooks": [`+one+`]}`)
	l.expectState("lab_hook.one")
}

func account(text string, lines ...string) string {
	return resource("lab_account.a", append(lines, `name = "n"`, fmt.Sprintf("text = %q", text))...)
}

// applyAccount makes an account, and then sets properties at the server. Reads mask its password, and the one inside its webhook.
func applyAccount(l *lab, config, console string) {
	l.api.On("/accounts", shows(func(shown object) {
		if shown["password"] != nil {
			shown["password"] = "********"
		}
		if webhook, isSet := shown["webhook"].(string); isSet {
			shown["webhook"] = strings.ReplaceAll(webhook, "url-pass", "*****")
		}
	}))
	l.configure(config).Apply()
	l.api.Change("/accounts/1", "{"+console+"}")
}

func (l *lab) expectAccount(text, console string) {
	l.t.Helper()
	l.expectHeld("/accounts/1", fmt.Sprintf(`{"id": "1", "name": "n", "text": %q, %s}`, text, console))
}

// expectSecretsKept updates an account at a server that keeps what the console set, unless the write has a value for it.
func expectSecretsKept(l *lab, before, console, after string) {
	applyAccount(l, before, console)
	l.api.On("PUT", fills("{"+console+"}"))
	l.expectSettles(after)
	l.expectAccount("b", console)
}
