package infer

import (
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/guess"
	"github.com/tfsmith/tfsmith/generator/internal/mapping"
	"github.com/tfsmith/tfsmith/generator/internal/model"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// ephemeral is a call that hands out a credential.
type ephemeral struct {
	// noun is the kind of credential.
	name, noun   string
	open         *api.Operation
	renew, close *followUp
	// life is the property that says how many seconds the credential lasts.
	life  string
	built *model.EphemeralResource
}

// followUp is a renew or a close. property is the value that its body names the credential by, if its path does not.
type followUp struct {
	call     *api.Operation
	property string
}

var (
	credentialNouns = strings.Fields("token credential cred kubeconfig secret_id secret password api_key access_key session lease presigned_url signed_url assume impersonate")
	// changingWords mark a call that changes or uses a credential, which must not run on every plan.
	changingWords = strings.Fields("login logout signin refresh rotate reset regenerate revoke destroy renew lookup verify validate import update delete remove set put")
	closingVerbs  = strings.Fields("revoke destroy release invalidate delete")
	renewingVerbs = strings.Fields("renew extend keepalive")
)

func (in *inferrer) findEphemerals() {
	var wishes []wish
	closers, renewers := in.followUps(closingVerbs), in.followUps(renewingVerbs)
	for _, op := range in.spec.Operations {
		noun := in.credentialNoun(op)
		if noun == "" || in.used[op] {
			continue
		}
		e := &ephemeral{noun: noun, open: op}
		if !in.buildEphemeral(e) || !givesSecret(e.built.Attributes) {
			continue
		}
		e.findLife()
		for i, step := range []**followUp{&e.close, &e.renew} {
			*step = in.findFollowUp(e, []func() followUps{closers, renewers}[i]())
			if *step != nil && !in.buildEphemeral(e) {
				*step = nil
			}
		}
		if op.Method == http.MethodPost && !e.isShortLived() {
			in.reasons[op] = "it makes a credential that nothing shows to be short-lived; if it is, map it under ephemeral_resources"
			continue
		}
		in.ephemerals, in.used[op] = append(in.ephemerals, e), true
		wishes = append(wishes, in.wishFor(&e.name, op, asWritten))
	}
	for i, e := range in.ephemerals {
		if end := &wishes[i].words[len(wishes[i].words)-1]; !strings.HasPrefix(*end, "cred") {
			*end = in.words.singular(*end)
		}
		for _, step := range []*followUp{e.renew, e.close} {
			if step != nil {
				in.used[step.call] = true
			}
		}
	}
	grant(wishes)
}

// credentialNoun is the kind of credential that a call's path ends in, or "".
func (in *inferrer) credentialNoun(op *api.Operation) string {
	parts, _, _ := in.subject(op.Path)
	reads := op.Method == http.MethodGet && !isList(op) && in.at(http.MethodDelete, shape.Template(op.Path)) == nil
	if len(parts) == 0 || op.Deprecated || !answersJSON(op) || !reads && op.Method != http.MethodPost {
		return ""
	}
	own := parts[len(parts)-1]
	logsIn := shape.Find(shape.BodySchema(op.Body), shape.Scalar, "password", "granttype", "clientsecret", "refreshtoken") != nil
	if logsIn || shape.AnyOf(append(own.words, own.verb), changingWords) {
		return ""
	}
	ending := "_" + shape.Singular(strings.Join(own.words, "_"))
	for _, noun := range credentialNouns {
		if strings.HasSuffix(ending, "_"+noun) {
			return noun
		}
	}
	return ""
}

func (in *inferrer) buildEphemeral(e *ephemeral) bool {
	provider, _, reason := in.try(block("ephemeral_resources", block(e.noun, e.keys())))
	if reason == "" {
		e.built = provider.EphemeralResources[0]
	}
	return reason == ""
}

// givesSecret reports whether an answer has one.
func givesSecret(attributes []*model.Attribute) bool {
	return slices.ContainsFunc(attributes, func(a *model.Attribute) bool { return a.Sensitive && !a.Input() || givesSecret(a.Attributes) })
}

func isLife(name string) bool {
	folded := strings.TrimSuffix(shape.Fold(name), "seconds")
	return strings.HasSuffix(folded, "ttl") || slices.Contains([]string{"expiresin", "leaseduration", "duration", "lifetime", "expiration"}, folded)
}

// findLife prefers what the API grants to what users ask for.
func (e *ephemeral) findLife() {
	answer := shape.At(shape.BodySchema(e.open.Response), e.built.Open.ResponseEnvelope)
	for _, p := range shape.Properties(answer) {
		if e.life == "" && isLife(p.Name) && p.Schema.Kind == api.Integer {
			e.life = p.Name
		}
	}
}

func (e *ephemeral) isShortLived() bool {
	return e.close != nil && e.renew != nil || slices.ContainsFunc(e.built.Attributes, func(a *model.Attribute) bool {
		return isLife(a.Name) || strings.Contains(a.Name, "expir") || a.Name == "valid_until"
	})
}

// followUps are the calls that may end or renew something, each with its topic, and by the last word of that.
type followUps struct {
	topics map[*api.Operation]string
	byNoun map[string][]*api.Operation
}

// followUps finds them when they are first needed.
func (in *inferrer) followUps(verbs []string) func() followUps {
	return sync.OnceValue(func() followUps {
		all := followUps{map[*api.Operation]string{}, map[string][]*api.Operation{}}
		for _, op := range in.spec.Operations {
			saysVerb := shape.AnyOf(shape.Words(shape.Template(op.Path)), verbs)
			deletes := op.Method == http.MethodDelete && slices.Contains(verbs, "delete")
			if op.Method != http.MethodGet && !op.Deprecated && (saysVerb || deletes) {
				all.topics[op] = in.topic(op.Path, verbs)
				noun := shape.Last(shape.Words(all.topics[op]))
				all.byNoun[noun] = append(all.byNoun[noun], op)
			}
		}
		return all
	})
}

// findFollowUp takes only a call that names the one credential, since any other could revoke them all.
func (in *inferrer) findFollowUp(e *ephemeral, among followUps) *followUp {
	own := in.topic(e.open.Path, nil)
	answer := shape.At(shape.BodySchema(e.open.Response), e.built.Open.ResponseEnvelope)
	for _, op := range in.inOrder(slices.Concat(among.byNoun[shape.Last(shape.Words(own))], among.byNoun["lease"])) {
		if op == e.open || in.used[op] {
			continue
		}
		topic := among.topics[op]
		// A lease is revoked elsewhere, by the id that the answer gives it.
		noun := shape.Last(shape.Words(topic))
		keys := []string{noun + "id"}
		if own == topic || strings.HasSuffix(own, "_"+topic) {
			keys = append(keys, noun, "id", "accessor", strings.Join(lastTwo(shape.Words(topic)), ""))
		} else if shape.Find(answer, shape.Scalar, keys...) == nil || noun != "lease" {
			continue
		}
		if step := naming(op, answer, keys); step != nil {
			return step
		}
	}
	return nil
}

func lastTwo(words []string) []string { return words[max(0, len(words)-2):] }

// naming finds how a call names a credential: by the last parameter of its path, or by a property that the answer gave.
func naming(op *api.Operation, answer *api.Schema, keys []string) *followUp {
	for _, key := range keys {
		given, taken := shape.Find(answer, shape.Scalar, key), shape.Find(shape.BodySchema(op.Body), shape.Scalar, key)
		if given != nil && taken != nil && given.Name == taken.Name {
			return &followUp{op, given.Name}
		}
	}
	own := op.OwnParam()
	if own == nil {
		return nil
	}
	followsNoun := strings.HasPrefix(keys[0], shape.Last(shape.Words(shape.Noun(shape.Prefix(op.Path, own.Name)))))
	if followsNoun && guess.Namesakes(op.Path, *own, answer).Best() != nil {
		return &followUp{call: op}
	}
	return nil
}

// topic is what a path is about, whatever it does to that.
func (in *inferrer) topic(path string, verbs []string) string {
	parts, _, _ := in.subject(path)
	return strings.Join(slices.DeleteFunc(in.spell(slices.DeleteFunc(parts, func(s segment) bool {
		return len(s.words) == 1 && slices.Contains(verbs, s.words[0])
	}), one), func(word string) bool { return slices.Contains(verbs, word) }), "_")
}

// keys is nil for a nil step.
func (f *followUp) keys(name string) keys {
	if f == nil {
		return nil
	}
	return callOf(name, f.call, flow("body", fill(mapping.JoinPath([]string{f.property}), f.property)))
}

func (e *ephemeral) keys() keys {
	open := callOf("open", e.open)
	if e.open.Method != http.MethodGet && e.close == nil {
		open = open.under(check("every plan and apply makes another credential, which lasts until it expires. If a call revokes one, add it as close."))
	}
	life := fill("expires_in", e.life)
	if e.life == "" {
		life = literal("renew_every", "5m").under(check("the answer does not give the life in seconds. This time must be well below it."))
	}
	return slices.Concat(subcategory(e.open), open, e.renew.keys("renew"), life.when(e.renew != nil), e.close.keys("close"))
}
