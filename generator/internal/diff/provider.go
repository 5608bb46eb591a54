package diff

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/amend"
	"github.com/tfsmith/tfsmith/provider/engine/description"
)

// endpoints finds the calls that go elsewhere for the same provider block.
func (c *comparison) endpoints(old, after *description.Provider) {
	for i, was := range old.Endpoints {
		same := slices.DeleteFunc(slices.Clone(after.Endpoints), func(e description.Endpoint) bool { return e.Argument != was.Argument })
		if i == 0 && len(after.Endpoints) > 0 {
			same = after.Endpoints[:1]
		}
		if len(same) == 0 || was.Login {
			continue
		}
		if from, to := defaultOf(old, was), defaultOf(after, same[0]); from != "" && from != to {
			c.breaking(EndpointChanged, "", fmt.Sprintf("now calls %q by default, and not %q", to, from), stillAnswers+", restore that with a spec patch, or as "+endpointKey(i)+".default if the mapping had it")
			// A default in the mapping would not bring along those of the spec's variables.
			if i == 0 && !strings.Contains(was.Default, "{") {
				c.Changes[len(c.Changes)-1].fix = fix{under: "provider", property: "endpoint", key: "default", value: amend.Quote(was.Default), condition: stillAnswers}
			}
		}
		if !slices.ContainsFunc(same, func(e description.Endpoint) bool { return e.Path == was.Path }) {
			c.breaking(EndpointChanged, was.Argument, fmt.Sprintf("now has %q appended, and not %q", same[0].Path, was.Path), "Set "+endpointKey(i)+".path")
		}
	}
}

// mendLoginRemedies is for the arguments of a way to log in that has gone. Keeping them alone would log no one in.
func (c *comparison) mendLoginRemedies(old *description.Provider) {
	for _, login := range old.Logins {
		for i, change := range c.Changes {
			isCredential := slices.ContainsFunc(login.Credentials, func(credential description.Credential) bool { return credential.Argument == change.Attribute })
			if !c.inherited && isCredential && change.Kind == Removed && change.Message == "is removed" {
				c.Changes[i].Remedy = "If the API still takes this way to log in, list it under provider.auth with type: " + login.Kind + ", beside the new one. Otherwise accept the break"
			}
		}
	}
}

func endpointKey(index int) string {
	if index == 0 {
		return "provider.endpoint"
	}
	return "the API's endpoint"
}

// defaultOf fills each placeholder whose argument has a default.
func defaultOf(p *description.Provider, e description.Endpoint) string {
	address := e.Default
	for _, a := range p.Attributes {
		if a.Default != "" {
			address = strings.ReplaceAll(address, "{"+a.Name+"}", strings.Trim(a.Default, `"`))
		}
	}
	return strings.TrimSuffix(address, "/")
}

// variables finds the environment variables that an argument no longer falls back to.
func (c *comparison) variables(old, after *description.Provider) {
	arguments := slices.AppendSeq(slices.Collect(maps.Keys(old.Env)), maps.Keys(after.Env))
	slices.Sort(arguments)
	for _, argument := range slices.Compact(arguments) {
		if old.Attributes.Find(argument) == nil || after.Attributes.Find(argument) == nil {
			continue
		}
		for _, name := range variablesOf(old, argument) {
			if !slices.Contains(variablesOf(after, argument), name) {
				c.breaking(Removed, argument, "no longer falls back to "+name, "List it under provider.env."+argument)
			}
		}
	}
}

func variablesOf(p *description.Provider, argument string) []string {
	if named, given := p.Env[argument]; given {
		return named
	}
	return []string{strings.ToUpper(p.Name + "_" + argument[strings.LastIndex(argument, ".")+1:])}
}
