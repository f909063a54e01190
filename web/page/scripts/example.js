// The draft that a first visit offers. Its third paragraph cites the wrong verse, for the checker to find.

const paragraphs = [
  "It is three in the morning, and we lie awake, anxious about the bills, the diagnosis, the daughter who hasn’t called. Worry feels like work, but it has never added a day to anyone’s life. We can hand each care to God in prayer, and find a peace that no amount of planning could give.",
  "It may not come quickly. There are long seasons when we pray and nothing seems to change. Waiting on the Lord is not wasted time: it is where the weary learn patience, and where their strength is renewed.",
  "Jesus never scolds the tired. He says, “Come to me, all you who labor and are heavily burdened, and I will give you rest” (Matthew 12:28).",
  "And we are not meant to keep watch alone. Someone in this room is carrying a burden too heavy for one. Notice them this week. Sit with them, weep with them, and comfort them as you were once comforted.",
];

export const EXAMPLE = { title: "Awake at three", text: paragraphs.join("\n\n") };
export const EXAMPLE_CURSOR = paragraphs[0].length;
