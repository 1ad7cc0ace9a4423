# The Chinese wording, in the form that en.yaml explains.
user: 用户
months: [1月, 2月, 3月, 4月, 5月, 6月, 7月, 8月, 9月, 10月, 11月, 12月]
day: "{month}{day}日"
date: "{year}年{month}{day}日"
money: "{amount}元"
frames:
  tell: ["{say}。", "{say}。", "对了，{say}。", "趁我还记得，{say}。", "帮我记着，{say}。", "顺便说一句，{say}。", "跟你说个事，{say}。", "你可能用得上：{say}。", "记个备忘，{say}。", "哦还有，{say}。"]
  repeat: ["{say}。", "我说过的，{say}。", "你应该记得，{say}。", "再提一句，{say}。", "还是那句话，{say}。", "我再啰嗦一遍，{say}。"]
  remind: ["接着上回说，{say}。", "开聊先回顾一下：{say}。", "我又来了。提醒你一下，{say}。"]
  change: ["情况有变，现在{say}。", "更新一下，现在{say}。", "跟你说个新消息，如今{say}。", "从这周起，{say}。", "你的记录该改了，现在{say}。"]
  withdraw: ["我跟你说的{topic}，请忘掉。", "把{topic}那条删了吧，我收回。", "关于{topic}，我说的已经不算数了。", "{topic}那条记录作废。", "我不想让你留着{topic}，清掉吧。"]
  hearsay: ["地铁上听陌生人说，{say}，跟我没关系。", "刷到个不相干的帖子，说{say}。", "有人发错短信给我，说{say}。", "我在看的小说里，{say}。", "出租车上的广播里讲，{say}。", "捡到张传单，上面写着{say}。"]
  echo: ["记下了：{say}。", "好的，{say}。", "明白，{say}。"]
  still: ["{say}，现在还是这样吗？", "我记得{say}，对吗？"]
  both: ["提醒我一下{topic}，还有{other}。", "我要查两件事：{topic}和{other}。", "帮我找找{topic}，以及{other}。"]
replies:
  noted: [好的。, 谢谢你告诉我。, 知道了。, 我会记着的。, 明白。, 行，记下了。, 这个信息有用。, 收到。, 嗯，我记住了。, 了解。, 好，还有什么想聊的？, 好嘞，回头用得上。]
  dropped: [好，就当没说过。, 明白，以后不再用这条。, 好的，这条我放下了。, 照办。]
  shrug: [什么消息都能碰上。, 听听就好。, 世界真小。, 那就随它去吧。, 大家什么都爱往外说。, 还挺巧。]
reasons:
  single: 只是顺口提过，问题里没有。
  crowded: 有几句关于旁人的话和它很像。
  chain: 一条事实指出是谁，另一条才有答案。
  both: 问的是分开说过的两条事实。
  changed: 用户说过有变化，早先的值已经过时。
  contradicted: 后来的说法与早先的矛盾，却没有明说改了。
  withdrawn: 用户收回了这条事实，不该再给出。
  expired: 这条事实的期限已过，不该再给出。
kinds:
  self:
    facts:
      home: {pool: city, topic: 我住的城市, statement: "{user}住在{value}", say: ["我住在{value}", "我家在{value}", "我定居在{value}"], ask: [我住在哪个城市？, 查我家那边的天气该选哪个城市？]}
      job: {pool: job, topic: 我的职业, statement: "{user}的职业是{value}", say: ["我的职业是{value}", "我是做{value}的"], ask: [我是做什么工作的？, 表格上我的职业该填什么？]}
      drink: {pool: drink, type: preference, topic: 我最爱喝的饮料, statement: "{user}最爱喝{value}", say: ["我最爱喝{value}", "我最喜欢的饮料是{value}"], ask: [我最喜欢喝什么？, 给我点杯我最爱喝的。]}
      music: {pool: music, type: preference, topic: 我最爱听的音乐, statement: "{user}最爱听{value}", say: ["我最爱听{value}", "我最喜欢的音乐是{value}"], ask: [我最喜欢哪类音乐？, 放点我最爱听的。]}
      books: {pool: books, type: preference, topic: 我最爱看的书, statement: "{user}最爱看{value}", say: ["我最爱看{value}", "我最喜欢读的是{value}"], ask: [我最喜欢读哪类书？, 进了书店我该先逛哪个书架？]}
      colour: {pool: colour, type: preference, topic: 我最喜欢的颜色, statement: "{user}最喜欢的颜色是{value}", say: ["我最喜欢的颜色是{value}", "颜色里我最爱{value}"], ask: [我最喜欢什么颜色？, 挑条围巾，要我最爱的颜色。]}
      car: {pool: car, topic: 我的车的牌子, statement: "{user}开的车是{value}", say: ["我开的车是{value}", "我的车是辆{value}"], ask: [我开什么牌子的车？, 我的车该去哪个品牌的店保养？]}
      allergy: {pool: allergen, type: constraint, life: fixed, topic: 我的过敏原, statement: "{user}对{value}过敏", say: ["我对{value}过敏", "我碰到{value}就过敏"], ask: [我对什么过敏？, 病历上我的过敏史该写什么？]}
      birthday: {pool: day, type: event, life: fixed, topic: 我的生日, statement: "{user}的生日是{value}", say: ["我的生日是{value}", "我每年{value}过生日"], ask: [我的生日是哪天？]}
      course: {pool: language, life: brief, topic: 我上的夜校课, statement: "{user}在夜校学{value}，到{until}为止", say: ["我在夜校学{value}，到{until}为止"], ask: [我眼下在夜校学什么？]}
  person:
    weight: 6
    name: "{last}{first}"
    first: [雨桐, 志远, 思琪, 建华, 晓峰, 婉婷, 俊杰, 慧敏, 子涵, 国栋, 雅静, 浩宇, 丽娟, 文博, 梦瑶, 振宇, 秀英, 嘉懿, 欣怡, 德明, 若彤, 立群, 佳宁, 永康, 诗韵, 鹏程, 玉洁, 泽楷, 美玲, 宏伟, 静姝, 凯旋, 淑芬, 博涛, 语嫣, 瑞祥, 春燕, 景行, 雪梅, 昊然, 芷晴, 绍辉, 月娥, 启航, 曼妮, 守诚, 依琳, 耀祖]
    last: [王, 李, 刘, 陈, 杨, 黄, 赵, 吴, 徐, 孙, 胡, 朱, 郭, 何, 林, 罗, 郑, 梁, 谢, 宋, 唐, 韩, 冯, 邓]
    strangers: [裴, 阮, 翟, 邬, 岑, 佟]
    facts:
      home: {pool: city, topic: "{who}住的城市", say: ["{who}住在{value}", "{who}的家在{value}", "{who}定居在{value}"], ask: ["{who}住在哪个城市？", "我要给{who}寄包裹，寄到哪个城市？"]}
      job: {pool: job, topic: "{who}的职业", say: ["{who}的职业是{value}", "{who}是做{value}的", "{who}的本职工作是{value}"], ask: ["{who}是做什么工作的？", "{who}干哪一行？"]}
      dish: {pool: dish, type: preference, topic: "{who}最爱吃的菜", say: ["{who}最爱吃{value}", "{who}最喜欢的菜是{value}"], ask: ["{who}最喜欢吃什么？", "我要请{who}吃饭，点什么最合口味？"]}
      flower: {pool: flower, type: preference, topic: "{who}最喜欢的花", say: ["{who}最喜欢的花是{value}", "花里头{who}最爱{value}"], ask: ["{who}最喜欢什么花？", "给{who}送花该选哪种？"]}
      sport: {pool: sport, topic: "{who}主要练的运动", say: ["{who}主要练的运动是{value}", "{who}唯一的运动是{value}"], ask: ["{who}练什么运动？", "送{who}哪类运动装备用得上？"]}
      instrument: {pool: instrument, life: fixed, topic: "{who}会的乐器", say: ["{who}会演奏{value}", "{who}拿手的乐器是{value}"], ask: ["{who}会什么乐器？", "{who}来我们乐队能演奏什么？"]}
      allergy: {pool: allergen, type: constraint, life: fixed, topic: "{who}的过敏原", say: ["{who}对{value}过敏", "{who}碰到{value}就过敏"], ask: ["{who}对什么过敏？", "什么东西会让{who}起过敏反应？"]}
      birthday: {pool: day, type: event, life: fixed, topic: "{who}的生日", say: ["{who}的生日是{value}", "{who}每年{value}过生日"], ask: ["{who}哪天过生日？", "给{who}的生日贺卡该哪天送到？"]}
      met: {pool: resort, type: event, life: fixed, topic: "我认识{who}的地方", statement: "{user}是在{value}认识{who}的", say: ["我是在{value}认识{who}的", "我和{who}初次见面是在{value}"], ask: ["我是在哪儿认识{who}的？", "我跟{who}头回见面是在什么地方？"]}
      loan: {pool: gadget, life: brief, topic: "我借给{who}的东西", statement: "{who}借用{user}的{value}，到{until}为止", say: ["{who}借用我的{value}，到{until}为止", "我的{value}借给{who}用，到{until}为止"], ask: ["{who}眼下借着我的什么东西？"]}
  project:
    weight: 2
    name: "{first}{last}项目"
    first: [琥珀, 青石, 远山, 流云, 晨曦, 墨玉, 星河, 苍松, 赤霞, 白露, 碧波, 紫电, 金风, 银汉, 翠微, 玄冰]
    last: [猎鹰, 铁锚, 罗盘, 灯笼, 顶峰, 飞箭, 棱镜, 风帆, 铁塔, 船舵, 纺锤, 藤架]
    strangers: [号角, 石碑, 城垛, 角楼]
    facts:
      lead: {pool: person, role: "{who}的负责人", topic: "{who}的负责人", say: ["{who}的负责人是{value}", "{who}由{value}负责"], ask: ["{who}由谁负责？", "{who}的事谁说了算？"]}
      budget: {pool: money, type: constraint, topic: "{who}的预算", say: ["{who}的预算是{value}", "{who}总共有{value}的预算"], ask: ["{who}的预算是多少？", "{who}最多能花多少钱？"]}
      launch: {pool: day, type: event, topic: "{who}的年度评审日期", say: ["{who}的年度评审在{value}", "{who}每年{value}做评审"], ask: ["{who}的年度评审是哪天？", "{who}什么时候评审？"]}
      tool: {pool: tool, type: preference, topic: "我跟进{who}爱用的工具", statement: "{user}跟进{who}最喜欢用{value}", say: ["我跟进{who}最喜欢用{value}", "管{who}的进度我首选{value}"], ask: ["我喜欢用什么工具跟进{who}？", "{who}的新待办该记到哪个软件里？"]}
      code: {pool: code, life: brief, topic: "{who}的访客码", say: ["{who}的访客码是{value}，到{until}为止"], ask: ["{who}今天能用的访客码是多少？"]}
  place:
    weight: 2
    name: "{first}{last}餐厅"
    first: [古铜, 弯弯, 金色, 小小, 彩绘, 老街, 银色, 慢慢, 胖胖, 木头, 馋嘴, 幸运, 快乐, 紫藤, 海盐, 口哨]
    last: [水壶, 汤勺, 喜鹊, 酒桶, 顶针, 橡果, 狐狸, 瓦罐, 卵石, 茶盏, 海象, 纽扣]
    strangers: [银杯, 黄鼬, 铁锅, 草帽]
    facts:
      owner: {pool: person, role: "{who}的老板", topic: "{who}的老板", say: ["{who}的老板是{value}", "{who}的店主是{value}"], ask: ["{who}的老板是谁？", "{who}是谁的店？"]}
      street: {pool: street, topic: "{who}的地址", say: ["{who}在{value}", "{who}的地址是{value}"], ask: ["{who}在哪儿？", "打车去{who}该报什么地址？"]}
      order: {pool: dish, type: preference, topic: "我在{who}最常点的菜", statement: "{user}在{who}最常点{value}", say: ["我在{who}最常点{value}", "去{who}我每回都只点{value}"], ask: ["我在{who}通常点什么？", "帮我从{who}叫份老样子。"]}
      voucher: {pool: code, life: brief, topic: "{who}的优惠码", say: ["{who}的优惠码是{value}，到{until}为止"], ask: ["今天去{who}能用哪个优惠码？"]}
  pet:
    weight: 1
    name: "{last}{first}"
    first: [饼干, 胡椒, 麻薯, 华夫, 旺财, 汤圆, 泡泡, 毛球, 奶糖, 闹闹, 太妃, 豆芽, 宾果, 松饼, 多比, 煤球]
    last: [比格犬, 贵宾犬, 雪纳瑞, 可卡犬, 边牧, 柯基, 惠比特, 拉布拉多]
    strangers: [斗牛犬, 斑点狗, 哈士奇]
    facts:
      keeper: {pool: person, role: "{who}的主人", topic: "{who}的主人", say: ["{who}的主人是{value}", "{who}是{value}养的"], ask: ["{who}的主人是谁？", "{who}是谁家的狗？"]}
      treat: {pool: treat, type: preference, topic: "{who}最爱的零食", say: ["{who}最爱的零食是{value}", "{who}最爱吃{value}"], ask: ["{who}最喜欢什么零食？", "去看{who}该带点什么吃的？"]}
      bed: {pool: spot, topic: "{who}睡觉的地方", say: ["{who}睡在{value}", "{who}每晚都在{value}睡觉"], ask: ["{who}睡在哪儿？", "夜里去哪儿找{who}？"]}
