package auth

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/internal/transport"
)

// Logins are the ways to log in that the provider block allows, by their place.
type Logins struct {
	ready map[string]transport.Login
	// leading has the places that can be used alone, the preferred one first. The others only complete one of these.
	leading []string
	// missing names the arguments that a place lacks, and noCredentials says what to do if nothing leads.
	missing       map[string]string
	noCredentials string
	// passedOver names the arguments of each place that only the environment gives, beside other credentials in the block.
	passedOver map[string]string

	// Signer, if set, is an overlay's function that signs each request last.
	Signer  func(context.Context, *http.Request) error
	secrets *transport.Concealer
}

// For gives the login for an operation's Security, and what to tell users if the API refuses it.
func (l *Logins) For(security [][]string) (login transport.Login, hint string) {
	places, hint := l.choose(security)
	var all together
	for _, place := range places {
		all = append(all, l.ready[place])
	}
	if l.Signer != nil {
		return signedAlso{all, l.Signer, l.secrets}, hint
	}
	return all, hint
}

// choose takes the largest complete alternative that has the most preferred way. Without
// one it tries that way alone, since a spec may ask for more than its server does.
func (l *Logins) choose(security [][]string) (places []string, hint string) {
	if l.leading == nil {
		return nil, l.noCredentials
	}
	for _, leader := range l.leading {
		for _, alternative := range security {
			if slices.Contains(alternative, leader) && l.lacking(alternative) == nil && len(alternative) > len(places) {
				places = alternative
			}
		}
		if places != nil {
			return places, ""
		}
	}
	var remedies []string
	for _, alternative := range security {
		if lacking := l.lacking(alternative); lacking != nil {
			remedies = append(remedies, strings.Join(lacking, " and "))
		} else {
			remedies = append(remedies, l.passedOver[alternative[0]]+" in the provider block, whose credentials the environment does not replace")
		}
	}
	if remedies != nil {
		hint = "This call needs further credentials: set " + strings.Join(remedies, ", or ")
	}
	return l.leading[:1], hint
}

func (l *Logins) lacking(places []string) (arguments []string) {
	for _, place := range places {
		if l.ready[place] == nil {
			arguments = append(arguments, l.missing[place])
		}
	}
	return arguments
}

// together signs with several logins. Its token is theirs, one on each line.
type together []transport.Login

func (t together) Sign(ctx context.Context, request *http.Request) (string, error) {
	var tokens []string
	for _, login := range t {
		token, err := login.Sign(ctx, request)
		if err != nil {
			return "", err
		}
		if token != "" {
			tokens = append(tokens, token)
		}
	}
	return strings.Join(tokens, "\n"), nil
}

func (t together) Expire(tokens string) {
	for token := range strings.SplitSeq(tokens, "\n") {
		for _, login := range t {
			login.Expire(token)
		}
	}
}
