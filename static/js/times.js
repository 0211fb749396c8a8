// Times on the reader's own clock, in words that can be read in only one way.

const locale = document.documentElement.lang === "es" ? "es-MX" : "en";
// "12:00 at night", since people disagree over "12:00 a.m.". An old browser falls back to that.
const HOUR = { hour: "numeric", minute: "2-digit", hour12: true, dayPeriod: "long" };

export const hourOf = (moment) => new Date(moment).toLocaleTimeString(locale, HOUR);

/** With its date, because a weekday alone could be today or a week ago. */
export const dayAndHourOf = (moment) => new Date(moment).toLocaleString(locale, { day: "numeric", month: "short", ...HOUR });
