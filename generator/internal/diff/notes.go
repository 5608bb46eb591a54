package diff

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The headings that HashiCorp's providers have in their changelogs.
const (
	breakingHeading = "BREAKING CHANGES"
	notesHeading    = "NOTES"
	featuresHeading = "FEATURES"
	betterHeading   = "ENHANCEMENTS"
)

// ReleaseNotes is Markdown for the provider's users. Unlike a summary, it names every place.
func (r *Report) ReleaseNotes() string {
	byHeading := &groups[int]{}
	for i, c := range r.Changes {
		byHeading.add(c.heading(), i)
	}
	var sections []string
	for _, heading := range []string{breakingHeading, notesHeading, featuresHeading, betterHeading} {
		var changes []Change
		for _, i := range byHeading.values[heading] {
			changes = append(changes, r.Changes[i])
		}
		lines := noteLines(changes)
		if heading == notesHeading {
			lines = append(lines, r.generalNotes()...)
		}
		if lines != nil {
			sections = append(sections, heading+":\n\n* "+strings.Join(lines, "\n* ")+"\n")
		}
	}
	return strings.Join(sections, "\n")
}

func (c Change) heading() string {
	switch {
	case c.Kind == MappingChanged:
		return ""
	case c.Breaking:
		return breakingHeading
	case c.Kind == DocsChanged:
		return ""
	case c.Kind == Deprecated || c.Kind == RequestChanged:
		return notesHeading
	case c.Kind == Added && c.Attribute == "":
		return featuresHeading
	}
	return betterHeading
}

func (r *Report) generalNotes() (lines []string) {
	if len(r.Upgrades) > 0 {
		lines = append(lines, "The state of "+prose(asCode(slices.Sorted(maps.Keys(r.Upgrades))))+" is upgraded on the next apply, after which earlier releases cannot read it.")
	}
	if slices.ContainsFunc(r.Changes, func(c Change) bool { return c.Kind == DocsChanged }) {
		lines = append(lines, "Descriptions have been updated.")
	}
	return lines
}

// lineBreaks in a text of the spec or the mapping would end a note, and could begin a section.
var lineBreaks = regexp.MustCompile(`\s*[\r\n]\s*`)

// noteLines says each sentence once, after all the blocks of which it is true.
func noteLines(changes []Change) (lines []string) {
	byBlock, blocksOf := &groups[*Change]{}, &groups[string]{}
	for i, c := range changes {
		kind, name := splitBlock(c.Block)
		if c.heading() == featuresHeading {
			lines = append(lines, "**New "+titled(kind)+":** `"+name+"`")
		} else {
			byBlock.add(strings.TrimSuffix(strings.ReplaceAll(kind, " ", "-")+"/"+name, "/"), &changes[i])
		}
	}
	for block, own := range byBlock.all() {
		for _, sentence := range sentences(own) {
			blocksOf.add(sentence, block)
		}
	}
	for sentence, blocks := range blocksOf.all() {
		lines = append(lines, strings.Join(blocks, ", ")+": "+strings.TrimSuffix(lineBreaks.ReplaceAllString(strings.TrimSpace(sentence), " "), ".")+".")
	}
	return lines
}

// sentences has one for all the objects of a block in which the same has happened.
func sentences(changes []*Change) (all []string) {
	byMessage := &groups[*Change]{}
	for _, c := range changes {
		switch kind, _ := splitBlock(c.Block); {
		case c.isOnWire:
			all = append(all, "The "+kind+" "+inAnotherWay)
		case c.Attribute == "":
			all = append(all, "The "+kind+" "+c.Message)
		default:
			byMessage.add(c.Message, c)
		}
	}
	for message, same := range byMessage.all() {
		namesIn, objectsOf := &groups[string]{}, &groups[string]{}
		for _, c := range same {
			end := strings.LastIndex(c.Attribute, ".")
			namesIn.add(c.Attribute[:max(0, end)], c.Attribute[end+1:])
		}
		for object, names := range namesIn.all() {
			if said := statement(asCode(names), message); object == "" {
				all = append(all, said)
			} else {
				objectsOf.add(said, object)
			}
		}
		for said, objects := range objectsOf.all() {
			all = append(all, "In "+prose(asCode(objects))+": "+said)
		}
	}
	return all
}

func splitBlock(block string) (kind, name string) {
	end := strings.LastIndex(block, " ")
	return block[:end], block[end+1:]
}

func titled(words string) string {
	all := strings.Fields(words)
	for i, word := range all {
		all[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(all, " ")
}

func asCode(names []string) (all []string) {
	for _, name := range names {
		all = append(all, code(name))
	}
	return all
}
