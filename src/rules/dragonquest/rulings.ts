const statisticsRulings = {
  'height-between-rows': {
    reading:
      "If a golem's height is between two rows of the table, it has the statistics and weight of the shorter row.",
    reason:
      'The text allows any height within a range, but prints figures only for certain heights.',
  },
  'construction-time': {
    reading:
      'The height is rounded up to a whole foot before it is multiplied by the base construction time.',
    reason:
      'The text says to round up, but does not say whether to round the height or the resulting time.',
  },
  assistant: {
    reading:
      "If the assistant and the design both have a rank in the same skill, the higher rank counts. If the assistant's skill is used only for a disguise, the golem gets that disguise.",
    reason:
      'The text lets an assistant provide a skill, but does not say what happens when the adept also has that skill.',
  },
  'body-cost': {
    reading:
      'Every attempt to make a new golem pays for the body again. The percentage for extra materials applies only to the magical materials. An upgrade or an instant golem does not pay for a body.',
    reason:
      'The text adds the cost of the body to the ritual, but does not say whether a failure ruins the body.',
  },
  'craft-beauty': {
    reading:
      'A stone or wood golem gains 3 PB for every two full ranks in the craft. An odd rank adds nothing.',
    reason: 'The printed "3 / 2 Rk" could also mean 1½ PB for each rank.',
  },
  'rag-movement': {
    reading:
      'The TMR multipliers 0.33 and 0.66 for rag and string golems are read as one third and two thirds. The result is rounded down, but a golem with at least 1 AG has at least 1 TMR.',
    reason:
      'As exact decimals, the multipliers would remove an extra point whenever the TMR is divisible by three.',
  },
  'adjusted-movement': {
    reading:
      'An adjustment to AG changes TMR according to the movement table. Any adjustment to TMR is then added to that result.',
    reason:
      'The ironwood example changes both AG and TMR, and does not say whether one change includes the other.',
  },
  'adjustment-floor': {
    reading:
      'An adjustment cannot lower a characteristic below 0. It cannot lower EN below 1, and it cannot lower AG below 1 for a golem that dries out.',
    reason: 'Otherwise a new golem could be broken or dried out as soon as it was made.',
  },
  'magic-resistance': {
    reading:
      "A Binder golem's magic resistance equals its WP. A flesh golem's magic resistance is its WP plus 20.",
    reason:
      'The text gives golems no magic resistance figure, and the 2014 rulebook treats only the flesh golem as sentient.',
  },
  'weapon-attunement': {
    reading:
      'A golem needs an attunement to be ranked in unarmed combat, which then counts as a built-in weapon. A built-in weapon is unranked unless the golem is also attuned to it. The GM decides whether a golem can wield a giant weapon.',
    reason:
      'The text gives the higher rank only to built-in weapons to which the golem is also attuned.',
  },
}

const magicRulings = {
  'ritual-aptitude': {
    reading:
      "The adept's MA changes the chance of a spell, but it does not change the chance of a ritual.",
    reason: 'The rulebook lists the MA modifier only for spells.',
  },
  'multiple-effect': {
    reading:
      'A double or triple effect doubles or triples the duration. After a ritual, this applies to every activation of that golem.',
    reason:
      'A multiple effect can increase several things, but duration is the only one that all of these spells and rituals have.',
  },
  'backfire-result': {
    reading:
      'Golemworks rolls and reports a backfire, and the GM applies it. A backfire never creates a golem automatically.',
    reason:
      'Most rows of the backfire table need a target or a decision that only the GM can supply.',
  },
  'backfire-chain': {
    reading: 'One backfire has at most 50 results, even if the table calls for more rolls.',
    reason: 'The table sets no limit, and a house rule could make the rolls continue forever.',
  },
  'unpaid-drain': {
    reading:
      "If a backfire drains more FT than a crafter has left, the crafter's FT falls to 0, and each unpaid point forces one more roll on the backfire table. Any FT drain from those extra rolls is reported as damage, and forces no further rolls.",
    reason:
      "The rulebook turns the drain from those rolls into damage. Golemworks does not track a crafter's wounds, so it only reports that damage.",
  },
  'casting-time': {
    reading: 'Casting a spell takes as long as its preparation, with a minimum of one pulse.',
    reason: 'The text gives no casting time for these spells.',
  },
  'instant-forming': {
    reading:
      'An instant golem forms in 20 seconds, minus 1 second for each rank in the spell, and its duration starts when it has formed. It is saved as active, unless the spell is stored in an investment or a ward. The duration runs whether or not the golem stays active, and the golem collapses when the duration ends.',
    reason: 'The text does not say whether the time to form is part of the duration.',
  },
  'stored-spells': {
    reading:
      "An invested or warded spell needs one cast check, which uses the figures of the adept who stores it. The golem's duration does not start until the spell is triggered, and triggering needs no roll. If there is not enough material in range when it is triggered, the spell fails and is used up.",
    reason:
      'The text says which figures are set when the spell is stored, but leaves the act of storing it to other rituals.',
  },
  upgrade: {
    reading:
      'An upgrade needs a new cast check at the new rank, and costs the full magical materials and the base construction time. A failure leaves the golem unchanged. If the golem already has a double or triple effect, it keeps the higher of the old and new multipliers. A dead golem must have its EN fully repaired first, and the ritual can then revive it without raising its rank.',
    reason:
      'The text requires the ritual to be performed again, and changes only the time that it takes.',
  },
  'foreign-activation': {
    reading:
      'To activate a golem that they did not make, an adept must roll a d100 that is less than or equal to their own base chance in its ritual. This roll cannot give a double effect, a triple effect or a backfire.',
    reason: 'Activation is a talent, and the text takes only its chance from the ritual.',
  },
  'unknown-creator': {
    reading:
      'If a golem has no recorded creator, an adept who gives a rank must roll to activate it. An adept who gives no rank is treated as its creator.',
    reason: 'Only an adept who did not make the golem needs to give a rank.',
  },
  possession: {
    reading:
      'When a possessed golem loses EN to a hit, the adept loses half as much FT, rounded down. The adept passes the WP check with a d100 roll that is less than or equal to their WP times the multiplier. The adept can end the possession at any time.',
    reason:
      'The text does not say how to round the FT, and its rule for leaving the golem at will is only a proposal.',
  },
  'controlled-golem': {
    reading:
      'Only the master of an active golem can possess it. The possession ends when the golem stops being active.',
    reason: 'The spell targets a controlled golem, and no one controls an inactive golem.',
  },
  'possessed-weapons': {
    reading:
      "A possessed golem uses the adept's rank in each weapon to which it is attuned. If the adept has no rank in that weapon, the golem uses its own rank.",
    reason:
      "The text limits which of the adept's ranks can be used, but does not remove the golem's own ranks.",
  },
  counterspell: {
    reading:
      'Casting Binder Special Counterspell through a golem that is attuned to it always ends the possession.',
    reason:
      'The text offers this spell as the way to end a possession early, and the `cast` action records only a spell that has succeeded.',
  },
  'host-fatigue': {
    reading:
      "The adept can cast through a golem that has at least 1 FT, even if the magic costs more than that. The golem's FT then falls to 0.",
    reason: 'The text forbids casting only when the host golem has no FT.',
  },
}

const fleshGolemRulings = {
  'donor-averages': {
    reading:
      "Each donor counts once in an average, however many parts it gave, and each average is rounded down. A donor that lacks the characteristic is left out of the average. If every donor in the average lacks it, the golem's characteristic is unknown.",
    reason: 'The text averages the creatures, and not their parts.',
  },
  'flesh-parts': {
    reading:
      'A flesh golem has exactly one brain, muscles from at least one donor, and lungs from at most one donor. Its NA is the average NA of the donors of its skin, or 0 if there are none.',
    reason:
      'The formulas refer to one brain and one pair of lungs, and they cannot be calculated without muscles.',
  },
  lungs: {
    reading:
      'The lungs count as an internal organ when EN is averaged, as do the heart, the liver and similar organs. FT is the average FT of the same donors, with the donor of the lungs counted twice.',
    reason:
      'The text defines FT "as for Endurance", and does not say whether to average the donors\' FT or their EN.',
  },
  'flesh-senses': {
    reading:
      'PC is the average PC of the donors of the brain, eyes and ears. PB is the average PB of all the donors. The GM can set either figure instead, and the printed maximums apply in both cases.',
    reason: 'The text says that PC and PB are variable, and gives only their maximums.',
  },
  'flesh-movement': {
    reading: "A flesh golem's TMR comes from its AG and the movement table, unless the GM sets it.",
    reason: "The text says that TMR depends on AG and on the GM's discretion.",
  },
  'flesh-adjustments': {
    reading:
      'An adjustment is applied before the printed maximums. It cannot lower EN below 1, or any other characteristic below 0. An adjustment to AG also changes TMR. A characteristic that no donor has remains unknown, even if it has an adjustment.',
    reason:
      'The text says that no two flesh golems are the same, but also that none exceeds the maximums.',
  },
  'flesh-orders': {
    reading:
      'A flesh golem takes orders only from its creator. If it has no recorded creator, it takes orders from anyone. It keeps its orders until they are replaced or it dies.',
    reason:
      'The text says that a flesh golem always obeys its creator. Unlike a Binder golem, it has no activation that would clear its orders.',
  },
  accidents: {
    reading:
      'A d100 is rolled for each week of the ritual, and a roll of 1 is an accident. The golem is completed even after an accident, and the GM decides what went wrong.',
    reason:
      'The text says that the ritual succeeds automatically, and does not say what an accident does.',
  },
}

const modifierRulings = {
  effects: {
    reading:
      "Effects with different names are added together. They can make a damage modifier negative, but cannot lower any other figure below 0. Defence from an effect counts as magical defence. An effect's duration runs whether or not the golem is active.",
    reason:
      "The text includes no spells that change a golem's figures, so the GM supplies the figures.",
  },
  'weapon-spells': {
    reading:
      'A weapon spell affects one weapon, which may be built in or carried. The spell stays on the weapon while the weapon is unequipped. A spell affects unarmed attacks only if its weapon is `unarmed`.',
    reason:
      'The FAQ requires one spell for each weapon, and excludes unarmed attacks unless the spell is specifically for them.',
  },
  equipment: {
    reading:
      'A golem can use every weapon on its sheet until that weapon is unequipped, and it can carry any number of weapons. An equipped weapon is unranked, unless a Binder golem is attuned to it or a flesh golem inherited a rank in it from its brain.',
    reason: 'The text lets a golem wield any weapon, and sets no limit on what it can carry.',
  },
  shields: {
    reading:
      'A shield adds its defence value once for rank 0, and once more for each further rank in the weapon Shield (or Main gauche, for a main gauche). A shield lowers MD even if the golem is unranked with it. The lowered MD must meet the minimum MD of each weapon, including the shield itself.',
    reason:
      'The rulebook counts rank 0 as a rank, and its loss of MD does not depend on rank. The 2020 edition gives a main gauche no defence at rank 0, but Golemworks does not apply that change.',
  },
  hands: {
    reading:
      'A golem can carry at most one shield. While it has a shield, it cannot attack with a carried two-handed weapon, and no carried weapon gets the damage bonus for using two hands. A built-in weapon does not need a hand.',
    reason:
      'A shield occupies one hand, and the text does not say where on the body a weapon is built in.',
  },
}

const playRulings = {
  'double-before-armour': {
    reading: 'When an attack does double damage, the damage is doubled before NA is subtracted.',
    reason:
      'The text doubles the damage of the attack, and not the damage that gets through the armour.',
  },
  'partial-repair': {
    reading:
      'A repair can restore some or all of the lost EN. It costs no silver and takes no time, unless the GM sets a price and a time in the house rules.',
    reason: 'The text requires repairs, but gives no price, time or rate for them.',
  },
  disguise: {
    reading:
      'A disguise passes an inspection if a d100 roll is less than or equal to its chance. Every disguise fails a close inspection, and a golem that is disguised as a tree fails while it is moving.',
    reason:
      'The text says that a clay golem fails a close inspection, and gives a wood golem a chance only against a casual inspection.',
  },
  'killing-blow': {
    reading:
      'A hit that kills a golem outright sets its FT to 0, and sets its EN to the highest value at which it is dead.',
    reason: 'The rulebook says that such a hit kills, but does not say what FT and EN remain.',
  },
  exposure: {
    reading:
      'Each full interval that a golem spends in a hazard is a separate hit, which ignores armour and is not doubled. An incomplete interval counts towards the next exposure, unless the clock first passes the end of the current one. A golem that is not susceptible to the hazard takes no damage.',
    reason: "The printed damage dice already represent the golem's weakness to the hazard.",
  },
  drying: {
    reading:
      'A clay golem that is not kept moist loses 1 AG at the end of each full day, even while it is inactive. Its TMR, defence, initiative and unarmed strike chance fall with its AG. Moistening it restores all of the lost AG, but a golem that reaches AG 0 is permanently ruined.',
    reason:
      'The text gives the rate of drying, but does not say when a golem is completely dry or how to restore its AG.',
  },
  'fatigue-recovery': {
    reading:
      'An active golem regains 1 FT at the end of each full hour, counted from its activation.',
    reason:
      'Counting from the activation gives the same result whether the clock advances in one step or in several.',
  },
  'flesh-in-play': {
    reading:
      'A flesh golem takes damage and recovers FT as other golems do, with the hours counted from when it fell below full FT. It needs no activation and has no time limit. It is unconscious while its EN is below 1, and the GM decides how it is healed.',
    reason:
      'The text says only that a flesh golem is harmed normally, and that it stays active until it is killed.',
  },
}

const attackRulings = {
  'incapacitated-golem': {
    reading:
      'An inactive or unconscious golem counts as incapacitated, so only its magical defence applies.',
    reason:
      'The rulebook removes the defence of an incapacitated figure, and the text does not say whether an inactive golem is incapacitated.',
  },
  'golem-stun': {
    reading:
      'No golem can be stunned, including a flesh golem. The situation `stunned` therefore has no effect on an attack against a saved golem.',
    reason: 'The text says that golems do not stun, and makes no exception for flesh golems.',
  },
  'grievous-injury': {
    reading:
      'The EN that a grievous injury removes immediately is added to the damage of the hit. The injury does not lower NA, and it does not make a Binder golem bleed. The GM applies its other effects, including death, and rolls any dice that they need.',
    reason:
      'The injury table is written for human bodies that wear armour, and tells the GM to adapt it to other creatures.',
  },
  fumble: {
    reading:
      'Every weapon fumbles only on a roll of 00, as an iron weapon does. If the strike chance is over 100, a weapon that shatters still hits, as a weapon that breaks does. The GM applies the effects on the attacker and its weapon.',
    reason:
      "A sheet does not record a weapon's material or quality, and most rows of the fumble table need a map or a decision by the GM.",
  },
}

export const rulings = {
  ...statisticsRulings,
  ...magicRulings,
  ...fleshGolemRulings,
  ...playRulings,
  ...modifierRulings,
  ...attackRulings,
}
export type Ruling = keyof typeof rulings
