const things = "laptop monitor taxi hotel flight licence printer desk dinner conference cable phone".split(" ");
const qualities = "new urgent spare annual shared replacement customer team".split(" ");
const purposes = "客户拜访 年度会议 项目验收 新员工入职 设备维修 市场推广 系统升级 供应商考察".split(" ");
const cities = "北京 上海 深圳 成都 杭州 武汉 西安".split(" ");
const syllables = "ba ko mi ru te lo sa ni vo de ga pu".split(" ");
const givenNames = "Ada Ben Cleo Dev Eva Finn Gita Hugo Iris Jon Kai".split(" ");
const surnames = [..."王李张刘陈杨黄赵周吴徐"];
const characters = [..."伟芳娜敏静丽强磊军洋勇艳杰"];

function pick(words: string[], n: number): string {
  return words[Math.floor(n) % words.length] as string;
}

/** A made-up word, of which there are some 20,000. */
function coined(n: number): string {
  return [1, 12, 144, 1_728].map((place) => pick(syllables, n / place)).join("");
}

export function nameOf(n: number): string {
  if (n % 2) return pick(surnames, n) + pick(characters, n / 11) + pick(characters, n / 143);
  return `${pick(givenNames, n)} ${coined(n).replace(/^./, (initial) => initial.toUpperCase())}`;
}

/** Common words and one that is rare, in English or in Chinese. */
export function phraseOf(n: number): string {
  const common = n % 2 ? pick(cities, n) + pick(purposes, n / 7) : `${pick(qualities, n / 2)} ${pick(things, n / 16)}`;
  return `${common} ${coined(n)}`;
}
